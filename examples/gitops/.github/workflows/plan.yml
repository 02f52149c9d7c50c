name: Plan the code

# This plan runs unreviewed code that can decrypt the state, so someone must approve it in one of two ways.
on:
  # On Enterprise: a required reviewer of the environment. Never pull_request_target, which would run the code of a fork.
  pull_request:
  # On any plan: one of the APPROVERS starts it from main, for the commit that they have read.
  workflow_dispatch:
    inputs:
      pull-request:
        description: The number of the pull request
        required: true
      commit:
        description: The full SHA of its last commit, which you have read
        required: true

permissions:
  contents: read

concurrency:
  group: charter-plan-${{ github.event_name }}-${{ inputs.pull-request || github.event.pull_request.number }}
  cancel-in-progress: true

env:
  STACK: prod
  # The folder of the Pulumi project.
  PROJECT: .
  # The folder of the data files, within the project.
  DATA: org
  # Set here, so that no stack config can send the credentials elsewhere.
  CHARTER_BASE_URL: ${{ github.api_url }}
  CHARTER_ORG: ${{ github.repository_owner }}
  MAX_DELETES: 10%
  MAX_REMOVALS: 10
  # The logins that may start a plan by hand, separated by spaces.
  APPROVERS: ""
  NUMBER: ${{ inputs.pull-request || github.event.pull_request.number }}

jobs:
  # A change to the data alone waits for nobody, as plan-data.yml plans it. A path filter would leave a required check pending.
  changes:
    if: github.event_name == 'pull_request' && vars.CHARTER_REQUIRED_REVIEWERS == 'true'
    runs-on: ${{ (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com')) && 'ubuntu-latest' || 'self-hosted' }}
    timeout-minutes: 5
    outputs:
      only-data: ${{ steps.compare.outputs.only-data }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
          fetch-depth: 2
      - name: Tell whether only the data changes
        id: compare
        working-directory: ${{ env.PROJECT }}
        run: |
          if git diff --quiet HEAD^1 HEAD -- ':/' ":!$DATA"; then echo "only-data=true" >> "$GITHUB_OUTPUT"; fi

  plan:
    needs: changes
    if: >-
      !cancelled() && needs.changes.outputs.only-data != 'true' && (github.event_name == 'workflow_dispatch' ||
      (vars.CHARTER_REQUIRED_REVIEWERS == 'true' && github.event.pull_request.head.repo.full_name == github.repository))
    # GitHub Enterprise Server has no hosted runners.
    runs-on: ${{ (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com')) && 'ubuntu-latest' || 'self-hosted' }}
    timeout-minutes: 30
    # Give it required reviewers. Where the plan has none, limit it to the branch main.
    environment: charter-plan
    defaults:
      run:
        shell: bash
        working-directory: ${{ env.PROJECT }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          # A pull request's own run keeps the commit that was approved.
          ref: ${{ inputs.pull-request && format('refs/pull/{0}/merge', inputs.pull-request) || '' }}
          persist-credentials: false
          fetch-depth: 2
      - name: Check who approved which commit
        if: github.event_name == 'workflow_dispatch'
        run: |
          shopt -s nocasematch
          if [[ " $APPROVERS " != *" $GITHUB_TRIGGERING_ACTOR "* ]]; then
            echo "::error::$GITHUB_TRIGGERING_ACTOR is not one of the APPROVERS in plan.yml."
            exit 1
          fi
          if [[ "$(git rev-parse HEAD^2)" != "$COMMIT" || "$(git rev-parse HEAD^1)" != "$GITHUB_SHA" ]]; then
            echo "::error::The pull request is not that commit on top of main. Give the full SHA, or update its branch."
            exit 1
          fi
        env:
          COMMIT: ${{ inputs.commit }}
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
      # The policy comes from the base branch, so that a pull request cannot excuse itself.
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          ref: ${{ github.base_ref || github.sha }}
          path: .base
          persist-credentials: false
      # It reads only what the pull request changes. The drift workflow watches the rest.
      - name: Plan, and comment on the pull request
        run: |
          policy=$GITHUB_WORKSPACE/.base/$PROJECT/charter.policy.ts
          # One that changes nothing else has nothing to excuse, and may be renewing an exception that blocks every plan.
          if git diff --quiet HEAD^1 HEAD -- ':/' ':!charter.policy.ts' ':!charter.exceptions.json'; then
            policy=charter.policy.ts
          fi
          node_modules/.bin/charter plan --stack "$STACK" --max-deletes "$MAX_DELETES" --max-removals "$MAX_REMOVALS" \
            --refresh changed --policy "$policy" --all --new-only \
            --comment "$GITHUB_REPOSITORY#$NUMBER"
        env:
          CHARTER_APP_ID: ${{ vars.CHARTER_READER_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_READER_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
