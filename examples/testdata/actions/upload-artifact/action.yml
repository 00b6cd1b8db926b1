description: Stands in for actions/upload-artifact.
inputs:
  name: {description: The artifact.}
  path: {description: One folder.}
runs:
  using: composite
  steps:
    - shell: bash
      run: mkdir -p "$TEST_STORE/artifacts" && cp -RT "${{ inputs.path }}" "$TEST_STORE/artifacts/${{ inputs.name }}"
