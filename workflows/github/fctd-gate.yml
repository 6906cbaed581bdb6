# Copy to .github/workflows/fctd-gate.yml.
name: fctd gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          persist-credentials: false

      - uses: ./.github/actions/install-fctd
        with:
          repository: ${{ vars.FCTD_REPOSITORY }}
          revision: ${{ vars.FCTD_REVISION }}

      - uses: actions/cache/restore@v4
        id: verdicts
        with:
          path: .fctd-cache
          key: fctd-gate-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fctd-gate-

      - name: Compare with the base
        shell: bash
        env:
          TARGET: ${{ github.base_ref }}
          BEFORE: ${{ github.event.before }}
        run: |
          if [ -n "$TARGET" ]; then
            base="origin/$TARGET"
          elif git cat-file -e "$BEFORE^{commit}" 2>/dev/null; then
            base=$BEFORE
          else
            # After a first push or a forced one, that commit is not in this clone.
            base=$(git rev-parse --verify --quiet HEAD~1 || echo HEAD)
          fi
          fctd gate --base "$base" --format markdown | tee -a "$GITHUB_STEP_SUMMARY"

      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.verdicts.outcome == 'success' }}
        with:
          path: .fctd-cache
          key: ${{ steps.verdicts.outputs.cache-primary-key }}
