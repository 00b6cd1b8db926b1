# Each month, opens an issue that says what became of the suggestions. Copy to .github/workflows/.
name: reviewfix stats
on:
  schedule:
    - cron: "23 6 1 * *"
  workflow_dispatch:

permissions:
  contents: read
  pull-requests: read
  issues: write

concurrency:
  group: reviewfix-stats

jobs:
  stats:
    runs-on: ubuntu-latest
    steps:
      - uses: YOUR-ORG/reviewfix@REF
        with:
          install-only: true
      - run: |
          reviewfix stats --since "$(date --date '1 month ago' +%F)" --format markdown >"$RUNNER_TEMP/stats.md"
          cat "$RUNNER_TEMP/stats.md" >>"$GITHUB_STEP_SUMMARY"
          gh issue create --repo "$GITHUB_REPOSITORY" --title "reviewfix: the month to $(date +%F)" --body-file "$RUNNER_TEMP/stats.md"
        env:
          GITHUB_TOKEN: ${{ github.token }}
