- id: reviewfix
  name: reviewfix
  description: Applies the safe fixes for the findings that this commit brings.
  entry: reviewfix fix --base HEAD --write
  args: [--check, pmd]
  language: golang
  types: [java]
  pass_filenames: false
