# For a Gradle project with the PMD or SpotBugs plugin. Copy to .github/workflows/.
name: reviewfix
on:
  pull_request:
  pull_request_review:
    types: [submitted]

permissions:
  contents: read # With "write", reviewfix also resolves its threads once their defects are gone.
  pull-requests: write

# One run for pushes and one for reviews at a time. In one group, a review would displace a push's waiting run.
concurrency:
  group: reviewfix-${{ github.event.pull_request.number }}-${{ github.event_name }}

jobs:
  check:
    # A review's run builds nothing, so it must not pass under the name of a required check.
    name: ${{ github.event_name == 'pull_request' && 'check' || 'answer the review' }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: gradle
      # Your own gate. With --continue, every module's reports are written although one has findings.
      - if: github.event_name == 'pull_request'
        run: ./gradlew --continue check
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          build: ./gradlew --quiet testClasses
          # Optional. Most review comments, and findings without a built-in rule, need a model.
          model-url: ${{ vars.REVIEWFIX_MODEL_URL }}
          model: ${{ vars.REVIEWFIX_MODEL }}
          api-key: ${{ secrets.REVIEWFIX_API_KEY }}
