description: Stands in for actions/download-artifact.
inputs:
  name: {description: One artifact.}
  pattern: {description: Several artifacts.}
  path: {description: The folder to write.}
runs:
  using: composite
  steps:
    - shell: bash
      run: mkdir -p "${{ inputs.path }}" && cp -R "$TEST_STORE"/artifacts/${{ inputs.pattern || format('{0}/.', inputs.name) }} "${{ inputs.path }}"
