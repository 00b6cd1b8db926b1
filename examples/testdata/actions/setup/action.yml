description: Stands in for an action that installs a program which the tests have already.
runs:
  using: composite
  steps:
    - shell: bash
      run: echo "set up $ACTION"
      env:
        ACTION: ${{ github.action_repository }}
