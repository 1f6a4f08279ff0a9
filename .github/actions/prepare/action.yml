name: Prepare the runner
description: Gives an Ubuntu runner what the scripts in ci/ cannot install themselves.

inputs:
  node-version:
    description: The version of Node to install
    default: '20'

runs:
  using: composite
  steps:
    - uses: actions/setup-node@48b55a011bda9f5d6aeb4c2d9c7362e8dae4041e # v6.4.0
      with:
        node-version: ${{ inputs.node-version }}
        package-manager-cache: false # nothing from another run may reach a release
    - name: Install micromamba with the runner's conda
      shell: bash
      run: |
        "$CONDA/bin/conda" create --yes --quiet --prefix "$RUNNER_TEMP/micromamba" \
          --override-channels --channel conda-forge micromamba=2.9.0
        sudo ln --symbolic "$RUNNER_TEMP/micromamba/bin/micromamba" /usr/local/bin
    - name: Use the runner's Firefox, since Ubuntu has no firefox-esr
      shell: bash
      run: echo FIREFOX=firefox >>"$GITHUB_ENV"
    - name: Allow the namespaces that Nix and ci/offline use
      shell: bash
      run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
