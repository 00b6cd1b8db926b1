# The first of two workflows for pull requests from forks. It builds a stranger's code, and has no secret.
# Copy it and fork-post.yml to .github/workflows/.
name: reviewfix build
on:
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
      - run: mvn --batch-mode test-compile pmd:pmd
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          build: mvn --batch-mode --quiet test-compile
          threads: none
          out: ${{ runner.temp }}/saved/reviewfix.json
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: reviewfix
          path: ${{ runner.temp }}/saved
