# For a Maven project with any number of modules. Copy to .github/workflows/.
name: reviewfix
on:
  push:
    branches: [main, master]
  pull_request:
  pull_request_review:
    types: [submitted]

permissions:
  contents: read
  pull-requests: write

# One run for pushes and one for reviews at a time. In one group, a review would displace a push's waiting run.
concurrency:
  group: reviewfix-${{ github.event.pull_request.number }}-${{ github.event_name }}

jobs:
  check:
    # A review's run builds nothing, so it must not pass under the name of a required check.
    name: ${{ github.event_name == 'pull_request' && 'check' || 'answer the review' }}
    if: github.event_name != 'push'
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
      - if: github.event_name == 'pull_request'
        run: |
          goals=(pmd:pmd dependency:build-classpath -Dmdep.outputFile=target/classpath.txt)
          mvn --batch-mode test-compile "${goals[@]}" || mvn --batch-mode --fail-never compiler:compile "${goals[@]}"
      # Your own gate. It fails the job as before.
      - if: github.event_name == 'pull_request'
        run: mvn --batch-mode verify pmd:check
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          build: mvn --batch-mode --quiet test-compile
          offer-apply: false # Make it true once apply.yml is on the default branch.
          # Optional. Most review comments, and findings without a built-in rule, need a model.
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
