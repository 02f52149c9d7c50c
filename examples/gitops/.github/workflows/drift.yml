name: Drift

on:
  schedule:
    - cron: "7,22,37,52 * * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: charter-drift

env:
  STACK: prod

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 14
    # It needs no approval, so limit it to the branch main.
    environment: charter-drift
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Without a command, it only installs Pulumi.
      - uses: pulumi/actions@v6
      - run: npm ci
      # An App gets a new token for each run, which voids the cache.
      - name: Compare the state with the organization
        run: node_modules/.bin/charter drift --stack "$STACK" --unmanaged --no-cache --format markdown >> "$GITHUB_STEP_SUMMARY"
        env:
          CHARTER_ORG: ${{ github.repository_owner }}
          CHARTER_APP_ID: ${{ vars.CHARTER_APP_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_APP_PRIVATE_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
