name: Agent Brake
description: Checks agents' skills, memories and instructions, and puts the brake command on PATH for later steps.

inputs:
  paths:
    description: The files and folders to check, one to a line. With none, nothing is checked.
    default: .

runs:
  using: composite
  steps:
    - name: Build Agent Brake
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        node scripts/build-for-npm.mjs
        mkdir -p bin
        printf '#!/bin/sh\nexec node "$(dirname "$0")/../dist/brake.js" "$@"\n' >bin/brake
        chmod +x bin/brake
        echo "$GITHUB_ACTION_PATH/bin" >>"$GITHUB_PATH"
    - name: Check the files
      shell: bash
      env:
        PATHS: ${{ inputs.paths }}
      run: |
        paths=()
        while IFS= read -r path; do
          [ -z "$path" ] || paths+=("$path")
        done <<<"$PATHS"
        [ "${#paths[@]}" = 0 ] || brake lint --format github -- "${paths[@]}"
