version: "2"
linters:
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    # Imports run one way. Each rule names the packages of ours that a package may import, tests apart.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/internal/text/*.go", "**/internal/proc/*.go", "**/internal/analyzer/*.go", "**/internal/jsonstream/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
        repair:
          list-mode: lax
          files: ["**/repair/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/internal/text]
        git:
          list-mode: lax
          files: ["**/internal/git/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/text, reviewfix/internal/proc]
        syntax:
          list-mode: lax
          files: ["**/internal/syntax/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/text]
        sarif:
          list-mode: lax
          files: ["**/sarif/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/analyzer, reviewfix/internal/jsonstream, reviewfix/internal/text]
        checkers:
          list-mode: lax
          files: ["**/checkers/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/sarif, reviewfix/internal/analyzer, reviewfix/internal/jsonstream, reviewfix/internal/text, reviewfix/internal/proc]
        rules:
          list-mode: lax
          files: ["**/internal/rules/*.go", "**/internal/rules/**/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/analyzer, reviewfix/internal/rules, reviewfix/internal/syntax, reviewfix/internal/text]
        plain:
          list-mode: lax
          files: ["**/internal/plain/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/rules, reviewfix/internal/syntax, reviewfix/internal/text]
        prompt:
          list-mode: lax
          files: ["**/internal/prompt/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/rules, reviewfix/internal/syntax, reviewfix/internal/text]
        models:
          list-mode: lax
          files: ["**/internal/model/*.go", "**/internal/pointer/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/prompt, reviewfix/internal/syntax, reviewfix/internal/text]
        gate:
          list-mode: lax
          files: ["**/internal/gate/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/checkers, reviewfix/internal/syntax, reviewfix/internal/text, reviewfix/internal/proc]
        result:
          list-mode: lax
          files: ["**/internal/result/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/sarif, reviewfix/internal/text]
        pipeline:
          list-mode: lax
          files: ["**/internal/pipeline/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/gate, reviewfix/internal/result, reviewfix/internal/git, reviewfix/internal/rules/java, reviewfix/internal/syntax, reviewfix/internal/text]
        review:
          list-mode: lax
          files: ["**/internal/review/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/result, reviewfix/internal/git, reviewfix/internal/text, reviewfix/internal/proc]
        hosts:
          list-mode: lax
          files: ["**/internal/host/*/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/review, reviewfix/internal/history, reviewfix/internal/host/transport, reviewfix/internal/text]
        reviewed:
          list-mode: lax
          files: ["**/internal/history/*.go", "**/internal/apply/*.go", "**/internal/stats/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/review, reviewfix/internal/history, reviewfix/internal/git, reviewfix/internal/text]
        data:
          list-mode: lax
          files: ["**/internal/dataset/*.go", "**/internal/eval/*.go", "!$test"]
          deny: [{pkg: reviewfix/, desc: "see docs/architecture.md"}]
          allow: [reviewfix/repair, reviewfix/internal/dataset, reviewfix/internal/gate, reviewfix/internal/pipeline, reviewfix/internal/prompt, reviewfix/internal/pointer, reviewfix/internal/history, reviewfix/internal/review, reviewfix/internal/syntax, reviewfix/internal/text]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-parallel-runners: true
