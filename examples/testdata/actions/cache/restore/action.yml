description: Stands in for actions/cache/restore. A run sees the entries of its own ref and of the default branch.
runs:
  using: node20
  main: main.js
