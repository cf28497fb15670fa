# Copy this to .github/workflows/, and set two repository variables: ODDSMITH_GIT, the URL of oddsmith's repository,
# and ODDSMITH_REV, the commit to use.
name: balance

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/oddsmith
          key: oddsmith-${{ runner.os }}-${{ vars.ODDSMITH_REV }}
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$ODDSMITH_GIT" --rev "$ODDSMITH_REV" oddsmith
        env:
          ODDSMITH_GIT: ${{ vars.ODDSMITH_GIT }}
          ODDSMITH_REV: ${{ vars.ODDSMITH_REV }}
      - name: Check the balance
        shell: bash
        run: oddsmith check scenarios --baseline balance.lock --format md --junit balance.xml | tee -a "$GITHUB_STEP_SUMMARY"
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: balance
          path: balance.xml
