description: Stands in for peter-evans/create-pull-request, which opens one if files have changed.
inputs:
  branch: {description: Its branch.}
runs:
  using: composite
  steps:
    - shell: bash
      run: for file in $(git status --porcelain | cut -c4-); do echo "proposed on ${{ inputs.branch }}:" "$file"; done
