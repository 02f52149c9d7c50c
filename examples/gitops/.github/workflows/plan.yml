name: Plan

# Never pull_request_target: it would hand the secrets to the code of a fork.
on: pull_request

permissions:
  contents: read

concurrency:
  group: charter-plan-${{ github.event.pull_request.number }}
  cancel-in-progress: true

env:
  STACK: prod
  MAX_DELETES: 10%

jobs:
  plan:
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    timeout-minutes: 30
    # A plan runs unreviewed code that can decrypt the state. Give this environment required reviewers.
    environment: charter-plan
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 2
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # Without a command, it only installs Pulumi.
      - uses: pulumi/actions@v6
      - run: npm ci
      # The policy comes from the base branch, so that a pull request cannot excuse itself.
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.base_ref }}
          path: .base
          persist-credentials: false
      - name: Plan, and comment on the pull request
        run: |
          policy=.base/charter.policy.ts
          # One that changes nothing else has nothing to excuse, and may be renewing an exception that blocks every plan.
          if git diff --quiet HEAD^1 HEAD -- . ':!charter.policy.ts'; then policy=charter.policy.ts; fi
          node_modules/.bin/charter plan --stack "$STACK" --max-deletes "$MAX_DELETES" \
            --policy "$policy" --comment "$PULL_REQUEST"
        env:
          CHARTER_ORG: ${{ github.repository_owner }}
          CHARTER_APP_ID: ${{ vars.CHARTER_APP_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_APP_PRIVATE_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
          PULL_REQUEST: ${{ github.repository }}#${{ github.event.pull_request.number }}
