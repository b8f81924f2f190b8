name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  installer:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - uses: mamba-org/setup-micromamba@v2
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - name: Build the Windows installer, and the wheel for other systems
        run: |
          uv run python -m tools.windows.build
          uv build --wheel
      - name: Attach them to the tag's release
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/*.exe dist/*.whl --clobber
