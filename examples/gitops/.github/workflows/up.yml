name: Up

on:
  push:
    branches: [main]
  # By hand, to repair drift or to let a large delete through.
  workflow_dispatch:
    inputs:
      max-deletes:
        description: The most resources that may be deleted, as a number or a percentage
        default: 10%
      max-removals:
        description: The most entries that may be removed from lists such as grants, as a number or a percentage
        default: "10"

permissions:
  contents: read

# An update that is cancelled leaves the state half way.
concurrency:
  group: charter-up
  cancel-in-progress: false

env:
  STACK: prod
  # The folder of the Pulumi project.
  PROJECT: .
  # Set here, so that no stack config can send the credentials elsewhere.
  CHARTER_BASE_URL: ${{ github.api_url }}
  CHARTER_ORG: ${{ github.repository_owner }}
  MAX_DELETES: ${{ inputs.max-deletes || '10%' }}
  MAX_REMOVALS: ${{ inputs.max-removals || '10' }}

jobs:
  up:
    if: github.ref == 'refs/heads/main'
    # GitHub Enterprise Server has no hosted runners.
    runs-on: ${{ (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com')) && 'ubuntu-latest' || 'self-hosted' }}
    timeout-minutes: 180
    # It holds the key of the App that can write. Limit it to the branch main.
    environment: charter-up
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
      # The branch and the organization may both have changed since the pull request's plan.
      - name: Repeat the plan's checks, then apply
        run: |
          node_modules/.bin/charter plan --stack "$STACK" --max-deletes "$MAX_DELETES" --max-removals "$MAX_REMOVALS" \
            --policy charter.policy.ts --all --new-only
          pulumi up --stack "$STACK" --refresh --yes --skip-preview
        env:
          CHARTER_APP_ID: ${{ vars.CHARTER_WRITER_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_WRITER_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
