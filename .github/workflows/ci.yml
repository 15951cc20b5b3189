name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    # The stored instruction counts are for this system. Sanitizers and one test need calls that Docker's filter blocks.
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
      - run: git config --global --add safe.directory '*' && .ci/run
      - name: Publish the summary
        if: always()
        run: cat build/reports/*.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: reports
          path: |
            build/reports
            build/release/profiles/callgrind.*
