# Carries out "/reviewfix apply". Copy to .github/workflows/, and set offer-apply in the workflow that posts.
# It takes effect once it is on the default branch. It may push, so it checks nothing out and builds nothing.
name: reviewfix apply
on:
  issue_comment:
    types: [created]
  pull_request_review_comment:
    types: [created]

permissions: {}

jobs:
  apply:
    # This only spares runs. reviewfix reads the command and its author's rights from GitHub.
    if: contains(github.event.comment.body, '/reviewfix apply') && (github.event.issue.pull_request || github.event.pull_request)
    runs-on: ubuntu-latest
    permissions:
      contents: write
      pull-requests: write
    concurrency:
      group: reviewfix-apply-${{ github.event.issue.number || github.event.pull_request.number }}
    steps:
      - uses: YOUR-ORG/reviewfix@REF
        with:
          apply-only: true
          # A commit by the workflow's own token starts no CI. One by an app's or a person's token does.
          github-token: ${{ secrets.REVIEWFIX_APPLY_TOKEN || github.token }}
