# The second of two workflows for pull requests from forks. It has the token and the key, and checks nothing out.
# It takes effect once it is on the default branch.
name: reviewfix post
on:
  workflow_run:
    workflows: [reviewfix build]
    types: [completed]

permissions:
  actions: read
  contents: read
  pull-requests: write

concurrency:
  group: reviewfix-post-${{ github.event.workflow_run.head_repository.full_name }}-${{ github.event.workflow_run.head_branch }}-${{ github.event.workflow_run.event }}

jobs:
  post:
    if: github.event.workflow_run.event != 'push' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: reviewfix*
          path: saved
          run-id: ${{ github.event.workflow_run.id }}
          github-token: ${{ github.token }}
      - if: hashFiles('saved/**/*.json') != ''
        uses: YOUR-ORG/reviewfix@REF
        with:
          post: saved
          name: default # Whatever names the files give themselves.
          threads: none # A stranger's file must not answer in the model's place.
      # Answers review comments from the head's files, which are fetched as data and never run.
      - if: ${{ !cancelled() }}
        uses: YOUR-ORG/reviewfix@REF
        with:
          threads-only: true
          model-url: ${{ vars.REVIEWFIX_MODEL_URL }}
          model: ${{ vars.REVIEWFIX_MODEL }}
          api-key: ${{ secrets.REVIEWFIX_API_KEY }}
