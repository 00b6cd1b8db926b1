version: "2"
linters:
  enable: [bodyclose, copyloopvar, cyclop, depguard, errorlint, gocognit, gocritic, lll, misspell, nilerr, revive, unconvert, unparam,
    usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    lll: {line-length: 140, tab-width: 4}
    # gocognit weighs nesting. cyclop catches the flat function that holds too many conditions.
    gocognit: {min-complexity: 20}
    cyclop: {max-complexity: 25}
    # Imports run one way. Each rule names the packages of ours, and those below them, that a layer may import, tests apart.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/text/*.go", "**/internal/proc/*.go", "**/internal/analyzer/*.go", "**/internal/jsonstream/*.go",
            "**/internal/java/jdk/*.go", "**/internal/host/transport/*.go", "!$test"]
          deny: &ours [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
        repair:
          list-mode: lax
          files: ["**/repair/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/internal/text]
        reports:
          list-mode: lax
          files: ["**/sarif/*.go", "**/checkers/*.go", "**/internal/build/*.go", "**/internal/checkstyle/*.go",
            "**/internal/patch/*.go", "**/internal/golang/imports/*.go", "**/internal/git/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/sarif, reviewfix/internal/analyzer, reviewfix/internal/build,
            reviewfix/internal/checkstyle, reviewfix/internal/golang/imports, reviewfix/internal/jsonstream,
            reviewfix/internal/patch, reviewfix/internal/proc, reviewfix/internal/text]
        workspace:
          list-mode: lax
          files: ["**/internal/syntax/*.go", "**/internal/workspace/*.go", "**/internal/editorconfig/*.go",
            "**/internal/gate/compile/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/git, reviewfix/internal/syntax, reviewfix/internal/text,
            reviewfix/internal/workspace]
        languages:
          list-mode: lax
          files: ["**/internal/java/*.go", "**/internal/java/*/*.go", "**/internal/golang/*.go", "**/internal/layout/*.go",
            "**/internal/compose/*.go", "**/internal/outline/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/checkstyle, reviewfix/internal/editorconfig,
            reviewfix/internal/gate/compile, reviewfix/internal/golang/imports, reviewfix/internal/java, reviewfix/internal/proc,
            reviewfix/internal/syntax, reviewfix/internal/text, reviewfix/internal/workspace]
        english:
          list-mode: lax
          files: ["**/internal/plain/english/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/text]
        text-edits:
          list-mode: lax
          files: ["**/internal/plain/marked/*.go", "**/internal/plain/textedit/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/golang, reviewfix/internal/plain/english, reviewfix/internal/plain/marked,
            reviewfix/internal/syntax, reviewfix/internal/text, reviewfix/internal/workspace]
        engines:
          list-mode: lax
          files: ["**/internal/ownfix/*.go", "**/internal/rules/*.go", "**/internal/plain/*.go",
            "**/internal/plain/javaedit/*.go", "**/internal/fixrange/*.go", "**/internal/prompt/*.go", "**/internal/answer/*.go",
            "**/internal/model/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/analyzer, reviewfix/internal/answer, reviewfix/internal/checkstyle,
            reviewfix/internal/fixrange, reviewfix/internal/git, reviewfix/internal/golang, reviewfix/internal/java,
            reviewfix/internal/outline,
            reviewfix/internal/plain, reviewfix/internal/proc, reviewfix/internal/prompt, reviewfix/internal/rules,
            reviewfix/internal/syntax, reviewfix/internal/text, reviewfix/internal/workspace]
        local-model:
          list-mode: lax
          files: ["**/internal/pointer/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/gate, reviewfix/internal/syntax, reviewfix/internal/text,
            reviewfix/internal/workspace]
        gate:
          list-mode: lax
          files: ["**/internal/gate/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/checkers, reviewfix/internal/build, reviewfix/internal/compose,
            reviewfix/internal/gate/compile, reviewfix/internal/layout, reviewfix/internal/proc, reviewfix/internal/syntax,
            reviewfix/internal/text, reviewfix/internal/workspace]
        result:
          list-mode: lax
          files: ["**/internal/result/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/sarif, reviewfix/internal/text]
        pipeline:
          list-mode: lax
          files: ["**/internal/pipeline/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/compose, reviewfix/internal/gate, reviewfix/internal/git,
            reviewfix/internal/golang/imports, reviewfix/internal/java, reviewfix/internal/layout, reviewfix/internal/ownfix,
            reviewfix/internal/result, reviewfix/internal/rules, reviewfix/internal/syntax, reviewfix/internal/text,
            reviewfix/internal/workspace]
        review:
          list-mode: lax
          files: ["**/internal/review/*.go", "**/internal/history/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/git, reviewfix/internal/proc, reviewfix/internal/result,
            reviewfix/internal/review, reviewfix/internal/text]
        hosts:
          list-mode: lax
          files: ["**/internal/host/gerrit/*.go", "**/internal/host/github/*.go", "**/internal/host/gitlab/*.go",
            "**/internal/apply/*.go", "**/internal/stats/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/eval, reviewfix/internal/history, reviewfix/internal/host/transport,
            reviewfix/internal/git, reviewfix/internal/proc, reviewfix/internal/review, reviewfix/internal/text]
        data:
          list-mode: lax
          files: ["**/internal/dataset/*.go", "**/internal/eval/*.go", "!$test"]
          deny: *ours
          allow: [reviewfix/repair, reviewfix/internal/dataset, reviewfix/internal/fixrange, reviewfix/internal/history,
            reviewfix/internal/pipeline, reviewfix/internal/pointer, reviewfix/internal/prompt, reviewfix/internal/review,
            reviewfix/internal/git, reviewfix/internal/outline, reviewfix/internal/syntax, reviewfix/internal/text,
            reviewfix/internal/workspace]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
