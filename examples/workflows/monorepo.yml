# One job for each module, and one that posts all their suggestions under one cap. Copy to .github/workflows/.
name: reviewfix
on:
  push:
    branches: [main, master]
  pull_request:

permissions:
  contents: read
  pull-requests: read

concurrency:
  group: reviewfix-${{ github.event.pull_request.number }}

jobs:
  analyze:
    if: github.event_name == 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        module: [cart, shipping]
    runs-on: ubuntu-latest
    env:
      MODULE: ${{ matrix.module }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 2 # Lets git tell the files past the 3,000 that GitHub lists.
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      # The module's report and class path. If a gate fails before they are written, the second call leaves the gates out.
      - run: |
          goals=(--projects "$MODULE" --also-make pmd:pmd dependency:build-classpath -Dmdep.outputFile=target/classpath.txt)
          mvn --batch-mode test-compile "${goals[@]}" || mvn --batch-mode --fail-never compiler:compile "${goals[@]}"
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          report: ${{ matrix.module }}/target/pmd.xml
          threads: none
          out: ${{ runner.temp }}/saved/${{ strategy.job-index }}.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reviewfix-${{ strategy.job-index }}
          path: ${{ runner.temp }}/saved

  post:
    needs: analyze
    # The comments of a module whose job failed stay as they are.
    if: ${{ !cancelled() && github.event_name == 'pull_request' }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          fetch-depth: 2
      - uses: actions/download-artifact@v5
        with:
          pattern: reviewfix-*
          path: reviewfix-saved
      - if: hashFiles('reviewfix-saved/**/*.json') != ''
        uses: YOUR-ORG/reviewfix@REF
        with:
          post: reviewfix-saved
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          threads-only: true
          model-url: ${{ vars.REVIEWFIX_MODEL_URL }}
          model: ${{ vars.REVIEWFIX_MODEL }}
          api-key: ${{ secrets.REVIEWFIX_API_KEY }}

  # Caches reviewfix for every pull request. What a pull request's own run caches serves no other.
  cache:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: YOUR-ORG/reviewfix@REF
        with:
          install-only: true
