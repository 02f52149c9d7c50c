name: Drift

on:
  # Each run in a private repository uses a minute or more of the plan's allowance.
  schedule:
    - cron: "17 * * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: charter-drift

env:
  STACK: prod
  # The folder of the Pulumi project.
  PROJECT: .
  # Set here, so that no stack config can send the credentials elsewhere.
  CHARTER_BASE_URL: ${{ github.api_url }}
  CHARTER_ORG: ${{ github.repository_owner }}

jobs:
  drift:
    # GitHub Enterprise Server has no hosted runners.
    runs-on: ${{ (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com')) && 'ubuntu-latest' || 'self-hosted' }}
    timeout-minutes: 30
    # It needs no approval, so limit it to the branch main.
    environment: charter-drift
    permissions:
      contents: read
      security-events: write
    defaults:
      run:
        shell: bash
        working-directory: ${{ env.PROJECT }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0
        with:
          node-version: 22
          package-manager-cache: false
      # With no action, as the strict baseline allows only GitHub's own.
      - name: Install the packages, and the Pulumi of their version
        run: |
          npm ci
          version=$(node -p 'require("./node_modules/@pulumi/pulumi/package.json").version')
          curl -fsSL https://get.pulumi.com/install.sh | sh -s -- --version "$version"
          echo "$HOME/.pulumi/bin" >> "$GITHUB_PATH"
      # Other workflows can download this folder. It is encrypted with the App's private key, which they lack.
      - name: Restore the replies of the last scan
        uses: actions/cache/restore@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
        with:
          path: ${{ runner.temp }}/charter-cache
          key: charter-drift-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: charter-drift-
      - name: Compare the state with the organization
        run: node_modules/.bin/charter drift --stack "$STACK" --unmanaged --all --repos --cache-dir "$RUNNER_TEMP/charter-cache" --format markdown >> "$GITHUB_STEP_SUMMARY"
        env:
          CHARTER_APP_ID: ${{ vars.CHARTER_READER_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_READER_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
      # Drift fails the step above, and the next scan needs the replies all the same.
      - name: Keep the replies for the next scan
        if: ${{ !cancelled() }}
        uses: actions/cache/save@0057852bfaa89a56745cba8c7296529d2fc39830 # v4.3.0
        with:
          path: ${{ runner.temp }}/charter-cache
          key: charter-drift-${{ github.run_id }}-${{ github.run_attempt }}
      # A private repository needs GitHub Code Security for this, so it is off unless asked for, and never fails the run.
      - name: Scan again, for alerts in code scanning
        if: ${{ !cancelled() && vars.CHARTER_CODE_SCANNING == 'true' }}
        continue-on-error: true
        run: |
          sarif=$RUNNER_TEMP/drift.sarif
          node_modules/.bin/charter drift --stack "$STACK" --unmanaged --all --repos --cache-dir "$RUNNER_TEMP/charter-cache" --format sarif > "$sarif" || test -s "$sarif"
          {
            printf '{"commit_sha":"%s","ref":"%s","sarif":"' "$GITHUB_SHA" "$GITHUB_REF"
            gzip -c "$sarif" | base64 -w0
            printf '"}'
          } | curl -fsS --data-binary @- -H "Content-Type: application/json" -H "Authorization: Bearer $UPLOAD_TOKEN" \
            "$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/code-scanning/sarifs"
        env:
          CHARTER_APP_ID: ${{ vars.CHARTER_READER_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_READER_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
          UPLOAD_TOKEN: ${{ github.token }}
