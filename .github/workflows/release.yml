name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  test:
    uses: ./.github/workflows/ci.yml
    with:
      release: true

  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
      - name: Build in Nix, compare and pack
        run: ci/release/prepare "$GITHUB_REF_NAME" "$RUNNER_TEMP/release"
      - run: ci/with-nix ci/offline nix flake check --offline --print-build-logs
      - uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: tarballs
          path: ${{ runner.temp }}/release/*.tgz
          if-no-files-found: error

  # The only job that can sign or publish. It runs no npm package and no crate.
  publish:
    needs: [test, build]
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    environment: release
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          node-version: '24' # its npm can publish without a stored token
      - uses: actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1
        with:
          name: tarballs
          path: ${{ runner.temp }}/release
      - name: Sign keyless, and verify
        run: >-
          ci/release/sign "$RUNNER_TEMP/release"
          --identity "$GITHUB_SERVER_URL/$GITHUB_WORKFLOW_REF"
          --issuer https://token.actions.githubusercontent.com
      - name: Publish to npm
        run: ci/release/publish "$RUNNER_TEMP/release" --provenance
      - name: Attach the files and their signatures to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes "$RUNNER_TEMP"/release/*
