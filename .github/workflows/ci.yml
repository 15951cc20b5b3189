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
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v3
      - run: git config --global --add safe.directory '*' && .ci/run
      - name: Publish the summary
        if: always()
        run: cat build/reports/*.md >>"$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v7
        if: always()
        with:
          name: reports
          path: |
            build/reports
            build/release/profiles/callgrind.*

  # Only a report: a shared runner's clock is too unsteady to fail a pull request.
  wall-time:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - name: Compare with the base
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: |
          echo '### Wall time against the base' >>"$GITHUB_STEP_SUMMARY"
          tools/compare "$BASE" --markdown --seconds 300 >>"$GITHUB_STEP_SUMMARY"
