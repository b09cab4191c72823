# A tag such as v0.1.0 becomes a release that holds the wheel, the Debian packages and the extension.
name: release
on:
  push:
    tags: ['v*']
permissions:
  contents: read

jobs:
  portable:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - name: Check that the tag is the version
        run: test "$GITHUB_REF_NAME" = "v$(scripts/version)"
      - uses: mamba-org/setup-micromamba@v2
      - run: scripts/build-wheel
      - run: scripts/build-extension
      - name: Try the wheel
        run: |
          python3 -m venv "$RUNNER_TEMP/venv"
          "$RUNNER_TEMP/venv/bin/pip" install dist/*.whl
          "$RUNNER_TEMP/venv/bin/cudalint" --exit-zero fixtures/timer-misses-work | grep -F '[timer-misses-work]'
      - uses: actions/upload-artifact@v4
        with:
          name: portable
          path: dist/*

  deb:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        include:
          - {image: 'debian:12', release: debian12}
          - {image: 'ubuntu:24.04', release: ubuntu24.04}
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v4
      - run: scripts/install-deps package
      - run: cmake -S . -B build && cmake --build build -j "$(nproc)"
      - run: cpack -D "CPACK_DEBIAN_PACKAGE_RELEASE=$RELEASE"
        working-directory: build
        env:
          RELEASE: ${{ matrix.release }}
      - name: Try the package
        run: |
          apt-get install -y ./build/cudalint_*.deb
          cudalint --exit-zero fixtures/timer-misses-work | grep -F '[timer-misses-work]'
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.release }}
          path: build/cudalint_*.deb

  release:
    needs: [portable, deb]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
