# For a Go project with golangci-lint. Copy to .github/workflows/.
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
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: golangci/golangci-lint-action@v9
        with:
          version: v2.12.2
          install-only: true
      # Your own gate. It fails the job as before.
      - if: github.event_name == 'pull_request'
        run: golangci-lint run
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          check: golangci-lint
          build: go build ./...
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
