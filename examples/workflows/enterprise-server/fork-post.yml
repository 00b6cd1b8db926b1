# For GitHub Enterprise Server, which has only the older artifact service. Otherwise the same as ../fork-post.yml.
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
      # The older download-artifact cannot reach another run's artifacts. The runner needs GitHub's CLI.
      - if: github.event.workflow_run.event == 'pull_request'
        run: gh run download "$RUN" --repo "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --name reviewfix --dir saved
        env:
          RUN: ${{ github.event.workflow_run.id }}
          GH_ENTERPRISE_TOKEN: ${{ github.token }}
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
