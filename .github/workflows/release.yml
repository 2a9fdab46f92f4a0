name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          - { runner: ubuntu-22.04, name: linux-x86_64, binary: fxloom }
          - { runner: windows-latest, name: windows-x86_64, binary: fxloom.exe }
          - { runner: macos-latest, name: macos-arm64, binary: fxloom }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      FOLDER: fxloom-${{ github.ref_name }}-${{ matrix.name }}
      BINARY: target/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update && rustup default stable
      - run: cargo build --release --locked
      - name: Check the examples with the new binary
        run: '"$BINARY" check graphs'
      - name: Pack
        run: |
          mkdir -p "$FOLDER/completions"
          cp -r "$BINARY" README.md LICENSE docs "$FOLDER"
          for shell in bash zsh fish powershell; do
            "$BINARY" completions "$shell" >"$FOLDER/completions/fxloom.$shell"
          done
          tar czf "$FOLDER.tar.gz" "$FOLDER"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: "*.tar.gz"

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --draft --generate-notes ./*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
