name: oddsmith balance gate
description: Installs a release of oddsmith, and fails the job if the balance of your scenarios has shifted.
branding: { icon: bar-chart-2, color: blue }

inputs:
  check:
    description: What follows `oddsmith check`, as a shell reads it. If it is empty, oddsmith is only put on the PATH.
    default: ""
  version:
    description: The release to install, such as 0.1.0. The default is the version of this action.
    default: ""

runs:
  using: composite
  steps:
    - name: Install oddsmith
      shell: bash
      # In a composite action, github.action_repository is right only under `env`.
      env:
        REPOSITORY: ${{ github.action_repository || github.repository }}
        VERSION: ${{ inputs.version }}
      run: bash "$GITHUB_ACTION_PATH/.github/action/install"
    - name: Check the balance
      if: inputs.check != ''
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.check }}
      # xargs would hide the exit status, and a plain expansion would lose the quotes.
      run: eval "oddsmith check ${ARGUMENTS//$'\n'/ } --format md" | tee -a "$GITHUB_STEP_SUMMARY"
