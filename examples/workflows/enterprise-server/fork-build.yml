# For GitHub Enterprise Server, which has only the older artifact service. Otherwise the same as ../fork-build.yml.
# The first of two workflows for pull requests from forks. It builds a stranger's code, and has no secret.
# Copy it and fork-post.yml to .github/workflows/.
name: reviewfix build
on:
  push:
    branches: [main, master]
  pull_request:
  # The run for a review does nothing. Its end starts fork-post.yml, which has the key.
  pull_request_review:
    types: [submitted]

permissions:
  contents: read
  pull-requests: read

concurrency:
  group: reviewfix-build-${{ github.event.pull_request.number }}-${{ github.event_name }}
  cancel-in-progress: true

jobs:
  review:
    if: github.event_name == 'pull_request_review'
    runs-on: ubuntu-latest
    steps:
      - run: "true"

  build:
    # A skipped job counts as passed, so do not make this one a required check.
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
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
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          build: mvn --batch-mode --quiet test-compile
          threads: none
          out: ${{ runner.temp }}/saved/reviewfix.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v3-node20
        with:
          name: reviewfix
          path: ${{ runner.temp }}/saved

  # Caches reviewfix for every pull request. What a pull request's own run caches serves no other.
  cache:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    steps:
      - uses: YOUR-ORG/reviewfix@REF
        with:
          install-only: true
