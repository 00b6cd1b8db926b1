description: Stands in for actions/cache/save. An entry belongs to the ref whose run wrote it.
runs:
  using: node20
  main: main.js
