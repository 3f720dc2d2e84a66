name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-24.04, platform: linux-x64, target: x86_64-unknown-linux-musl, binary: gridls }
          - { os: ubuntu-24.04-arm, platform: linux-arm64, target: aarch64-unknown-linux-musl, binary: gridls }
          - { os: macos-15, platform: darwin-arm64, target: aarch64-apple-darwin, binary: gridls }
          - { os: macos-15-intel, platform: darwin-x64, target: x86_64-apple-darwin, binary: gridls }
          - { os: windows-2025, platform: win32-x64, target: x86_64-pc-windows-msvc, binary: gridls.exe }
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      PLATFORM: ${{ matrix.platform }}
      TARGET: ${{ matrix.target }}
      GRIDLS_BINARY: ${{ github.workspace }}/target/${{ matrix.target }}/release/${{ matrix.binary }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-node@v6
        with:
          node-version: 24
      - name: Add the target
        run: rustup target add "$TARGET"
      - name: Test
        run: cargo test --locked --no-fail-fast --target "$TARGET"
      - name: Build the server
        run: cargo build --release --locked --target "$TARGET"
      - name: Package the extension
        working-directory: editors/vscode
        run: |
          npm ci
          npm test
          npm run package -- --target "$PLATFORM"
      - name: Gather
        env:
          BINARY: ${{ matrix.binary }}
        run: |
          mkdir dist
          tar -czf "dist/gridls-$PLATFORM.tar.gz" LICENSE -C "target/$TARGET/release" "$BINARY"
          cp "editors/vscode/gridls-$PLATFORM.vsix" dist/
      - uses: actions/upload-artifact@v6
        with:
          name: ${{ matrix.platform }}
          path: dist/

  publish:
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          path: dist
          merge-multiple: true
      - name: Create the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --repo "$GITHUB_REPOSITORY" --generate-notes
