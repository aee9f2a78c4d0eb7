name: Set up
description: Installs Go and BIND, and restores the programs that the sandbox and the package build need.
inputs:
  cache:
    description: Names the cache, as each target needs other programs.
    required: true
runs:
  using: composite
  steps:
  - uses: actions/setup-go@v5
    with:
      go-version-file: go.mod
  - uses: actions/cache@v4
    with:
      path: ~/.cache/frontage
      # Entries are named by version, so an older cache is still of use.
      key: frontage-${{ runner.os }}-${{ runner.arch }}-${{ inputs.cache }}-${{ hashFiles('tools/*/go.mod', 'tools/peers/*.go', 'test/sandbox/cache/*.go') }}
      restore-keys: frontage-${{ runner.os }}-${{ runner.arch }}-
  - run: sudo apt-get update && sudo apt-get install --yes bind9 bind9-dnsutils
    shell: bash
