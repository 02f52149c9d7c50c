name: Up

on:
  push:
    branches: [main]
  # By hand, to repair drift or to let a large delete through.
  workflow_dispatch:
    inputs:
      max-deletes:
        description: The most that may be removed, as a number or a percentage
        default: 10%

permissions:
  contents: read

# An update that is cancelled leaves the state half way.
concurrency:
  group: charter-up
  cancel-in-progress: false

env:
  STACK: prod
  MAX_DELETES: ${{ inputs.max-deletes || '10%' }}

jobs:
  up:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    # It holds the key of the App that can write. Limit it to the branch main.
    environment: charter-up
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
      # The branch and the organization may both have changed since the pull request's plan.
      - name: Repeat the plan's checks, then apply
        run: |
          node_modules/.bin/charter plan --stack "$STACK" --max-deletes "$MAX_DELETES" --policy charter.policy.ts
          pulumi up --stack "$STACK" --refresh --yes --skip-preview
        env:
          CHARTER_ORG: ${{ github.repository_owner }}
          CHARTER_APP_ID: ${{ vars.CHARTER_APP_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_APP_PRIVATE_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
