name: CI

on:
  push:
    branches: [main]
    tags: ["v[0-9]*"]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  check:
    name: make ${{ matrix.target }}
    strategy:
      fail-fast: false
      matrix:
        target: [lint, test-unit, test-e2e, test-peers, test-release]
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
    - uses: actions/checkout@v4
      with:
        fetch-depth: 0 # lint and test-release read the commit in tools/compat/released.
        persist-credentials: false
    - uses: ./.github/actions/setup
      with:
        cache: ${{ matrix.target }}
    - run: make ${{ matrix.target }}
    - if: failure()
      uses: actions/upload-artifact@v4
      with:
        name: logs-${{ matrix.target }}
        path: _output/*/logs
        if-no-files-found: ignore

  release:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    permissions:
      contents: write # The release and its files
      packages: write
    env:
      VERSION: ${{ github.ref_name }}
    steps:
    - uses: actions/checkout@v4
      with:
        persist-credentials: false
    - uses: ./.github/actions/setup
      with:
        cache: test-release
    - name: make release
      env:
        TOKEN: ${{ github.token }}
      run: |
        docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<<"$TOKEN"
        make release REGISTRY="ghcr.io/${GITHUB_REPOSITORY_OWNER,,}"
    - name: Publish the files
      env:
        GH_TOKEN: ${{ github.token }}
      run: gh release create "$VERSION" --verify-tag --generate-notes --prerelease=${{ contains(github.ref_name, '-') }} _output/release/*
