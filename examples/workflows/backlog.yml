# Works off old findings, with one pull request for each rule. Copy to .github/workflows/, and list your rules.
# In the repository's settings, allow GitHub Actions to create pull requests.
# On Enterprise Server, name both artifact actions at v3-node20.
name: reviewfix backlog
on:
  schedule:
    - cron: "17 5 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: reviewfix-backlog

jobs:
  rules:
    runs-on: ubuntu-latest
    outputs:
      list: '["UseCollectionIsEmpty", "UnnecessaryImport"]'
    steps:
      - run: "true"

  fix:
    needs: rules
    strategy:
      fail-fast: false
      matrix:
        rule: ${{ fromJSON(needs.rules.outputs.list) }}
    runs-on: ubuntu-latest
    env:
      RULE: ${{ matrix.rule }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # Every module's report and class path. If a gate fails before they are written, the second call leaves the gates out.
      - run: |
          goals=(pmd:pmd dependency:build-classpath -Dmdep.outputFile=target/classpath.txt)
          mvn --batch-mode test-compile "${goals[@]}" || mvn --batch-mode --fail-never compiler:compile "${goals[@]}"
      - uses: YOUR-ORG/reviewfix@REF
        with:
          install-only: true
      # Only the safe fixes. Add --unsafe for a rule whose fixes may change behaviour.
      - run: |
          reviewfix fix --write --rule "$RULE" --build 'mvn --batch-mode --quiet test-compile'
          mkdir -p "$RUNNER_TEMP/fixes"
          git diff --output "$RUNNER_TEMP/fixes/fixes.patch"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.rule }}
          path: ${{ runner.temp }}/fixes

  # A job of its own, so that the one that builds cannot push.
  propose:
    needs: [rules, fix]
    if: ${{ !cancelled() }}
    strategy:
      fail-fast: false
      matrix:
        rule: ${{ fromJSON(needs.rules.outputs.list) }}
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v5
        with:
          name: ${{ matrix.rule }}
          path: ${{ runner.temp }}/fixes
      - run: git apply --allow-empty "$RUNNER_TEMP/fixes/fixes.patch"
      # It updates the rule's pull request, and closes it once nothing is left to fix.
      - uses: peter-evans/create-pull-request@v7
        with:
          # A pull request by the workflow's own token starts no CI. One by an app's or a person's token does.
          token: ${{ secrets.REVIEWFIX_APPLY_TOKEN || github.token }}
          branch: reviewfix/${{ matrix.rule }}
          delete-branch: true
          commit-message: Fix ${{ matrix.rule }}
          title: Fix ${{ matrix.rule }}
          body: Made by `reviewfix fix --write --rule ${{ matrix.rule }}`.
