name: reviewfix
description: Turns analyzer findings and review comments into suggested changes on the pull request.
branding:
  icon: check-square
  color: green

inputs:
  github-token:
    description: "The token to read and post with. Posting needs `pull-requests: write`."
    default: ${{ github.token }}
  report:
    description: Analyzer reports or globs, one on each line. By default, those that Maven and Gradle wrote in every module.
  check:
    description: Analyzers to run, and to run again on the fixes. Any of `pmd`, `spotbugs`, `checkstyle` and `golangci-lint`, with commas.
  build:
    description: A shell command that must still pass with the suggestions applied.
  rule:
    description: Repair only the findings of these rules, with commas.
  classpath:
    description: The libraries of the Java code. By default, each module's `target/classpath.txt` or `build/classpath.txt`.
  no-compile:
    description: If `true`, start no compiler.
  formatter:
    description: A shell command that formats `{files}` in place. By default the build's own, if `check` or `build` is set.
  model-url:
    description: An OpenAI-compatible endpoint. Without one, no code is sent to a model.
  model:
    description: The name of the model at that endpoint.
  api-key:
    description: The key for that endpoint.
  cache:
    description: A folder in which the model's answers are kept and reused.
  threads:
    description: Which review threads to answer. `all` (the default), `asked` (by `/reviewfix`) or `none`.
  threads-only:
    description: If `true`, answer threads and leave the findings alone. A run that a review started does so anyway.
  max-suggestions:
    description: How many threads for findings may be open at a time. By default what `.reviewfix.yml` says, or 10.
  summary-only:
    description: If `true`, open no thread, and put every suggestion into the summary comment.
  offer-apply:
    description: If `true`, comments offer `/reviewfix apply`. Set it once a job for that command is on the default branch.
  apply-only:
    description: "If `true`, carry out `/reviewfix apply` and do nothing else. That needs `contents: write`, and no checkout."
  name:
    description: Keeps two jobs on one pull request out of each other's comments.
  out:
    description: Save the suggestions in this file, and post nothing.
  post:
    description: Post the suggestions in these saved files, globs or folders, one on each line, and analyze nothing.
  args:
    description: More flags, apart by white space. Quotes have no meaning; for a value with spaces, set the flag's `REVIEWFIX_*` variable.
  working-directory:
    description: The folder to run in, if the repository is not checked out at the top of the workspace.
    default: .
  install-only:
    description: If `true`, put reviewfix on `PATH` and do not run it. On the default branch, that caches it for every pull request.
  fail-on-suggestions:
    description: If `true`, the step fails while a suggestion waits for the author.
  fail-on-error:
    description: If `true`, the step fails when the model, a checker or GitHub does. By default that is a warning.

outputs:
  suggestions:
    description: How many suggestions wait for the author, old and new.
    value: ${{ steps.run.outputs.suggestions }}
  posted:
    description: How many comments and replies this run wrote in threads.
    value: ${{ steps.run.outputs.posted }}
  summarized:
    description: How many suggestions this run put into the summary comment.
    value: ${{ steps.run.outputs.summarized }}
  closed:
    description: How many earlier suggestions this run withdrew.
    value: ${{ steps.run.outputs.closed }}
  applied:
    description: How many fixes this run committed.
    value: ${{ steps.run.outputs.applied }}
  unfixed:
    description: How many findings of the change have no suggestion.
    value: ${{ steps.run.outputs.unfixed }}
  exit-status:
    description: The exit status of reviewfix. It is 3 if the model, a checker or GitHub failed.
    value: ${{ steps.run.outputs.exit-status }}

# Other actions are named by their commit: a policy that asks for that covers these steps too, even those that do not run.
runs:
  using: composite
  steps:
    - id: find
      name: Find reviewfix on PATH or in its release
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install" find
      env:
        ACTION_REPOSITORY: ${{ github.action_repository }}
        ACTION_REF: ${{ github.action_ref }}
    - id: cache
      if: steps.find.outputs.cache-key != ''
      uses: actions/cache/restore@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
      with:
        path: ${{ steps.find.outputs.program }}
        key: ${{ steps.find.outputs.cache-key }}
    # A Go that is there already stays the job's own.
    - if: steps.find.outputs.lacks-go == 'true' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/setup-go@44694675825211faa026b3c33043df3e48a5fa00 # v6.0.0
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - if: steps.find.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      name: Build reviewfix
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-install" build
      env:
        PROGRAM: ${{ steps.find.outputs.program }}
    # Saved at once, because the cache's own last step is skipped in a job that the analyzer failed.
    - if: steps.find.outputs.cache-key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
      with:
        path: ${{ steps.find.outputs.program }}
        key: ${{ steps.find.outputs.cache-key }}
    # For the compile check. Without a JDK there are still suggestions, with less proof.
    - if: steps.find.outputs.lacks-jdk == 'true' && inputs.post == '' && inputs.no-compile != 'true'
      uses: actions/setup-java@dded0888837ed1f317902acf8a20df0ad188d165 # v5.0.0
      continue-on-error: true
      with:
        distribution: temurin
        java-version: 25
        overwrite-settings: false
    - id: run
      name: Run reviewfix
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action-run"
      env:
        PROGRAM: ${{ steps.find.outputs.program }}
        GITHUB_TOKEN: ${{ inputs.github-token }}
        REVIEWFIX_INPUT_REPORT: ${{ inputs.report }}
        REVIEWFIX_INPUT_CHECK: ${{ inputs.check }}
        REVIEWFIX_INPUT_BUILD: ${{ inputs.build }}
        REVIEWFIX_INPUT_RULE: ${{ inputs.rule }}
        REVIEWFIX_INPUT_CLASSPATH: ${{ inputs.classpath }}
        REVIEWFIX_INPUT_NO_COMPILE: ${{ inputs.no-compile }}
        REVIEWFIX_INPUT_FORMATTER: ${{ inputs.formatter }}
        REVIEWFIX_INPUT_MODEL_URL: ${{ inputs.model-url }}
        REVIEWFIX_INPUT_MODEL: ${{ inputs.model }}
        REVIEWFIX_INPUT_API_KEY: ${{ inputs.api-key }}
        REVIEWFIX_INPUT_CACHE: ${{ inputs.cache }}
        REVIEWFIX_INPUT_THREADS: ${{ inputs.threads }}
        REVIEWFIX_INPUT_THREADS_ONLY: ${{ inputs.threads-only }}
        REVIEWFIX_INPUT_MAX_SUGGESTIONS: ${{ inputs.max-suggestions }}
        REVIEWFIX_INPUT_SUMMARY_ONLY: ${{ inputs.summary-only }}
        REVIEWFIX_INPUT_OFFER_APPLY: ${{ inputs.offer-apply }}
        REVIEWFIX_INPUT_APPLY_ONLY: ${{ inputs.apply-only }}
        REVIEWFIX_INPUT_NAME: ${{ inputs.name }}
        REVIEWFIX_INPUT_OUT: ${{ inputs.out }}
        REVIEWFIX_INPUT_FAIL_ON_SUGGESTIONS: ${{ inputs.fail-on-suggestions }}
        INSTALL_ONLY: ${{ inputs.install-only }}
        SAVED_FILES: ${{ inputs.post }}
        MORE_FLAGS: ${{ inputs.args }}
        FAIL_ON_ERROR: ${{ inputs.fail-on-error }}
