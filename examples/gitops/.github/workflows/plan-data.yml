name: Plan the data

# This event runs the workflow of main, with its secrets, whatever the pull request holds. So never check out the pull
# request here: only its data is taken, and all that runs comes from main.
on:
  pull_request_target:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: charter-plan-data-${{ github.event.pull_request.number }}
  cancel-in-progress: true

env:
  STACK: prod
  # The folder of the Pulumi project.
  PROJECT: .
  # The folder of the data files, within the project. It must hold nothing that the program runs.
  DATA: org
  # Set here, so that no stack config can send the credentials elsewhere.
  CHARTER_BASE_URL: ${{ github.api_url }}
  CHARTER_ORG: ${{ github.repository_owner }}
  MAX_DELETES: 10%
  MAX_REMOVALS: 10
  NUMBER: ${{ github.event.pull_request.number }}

jobs:
  plan-data:
    # A plan shows live values, and anyone can open a pull request in a public repository.
    if: github.event.repository.private
    # GitHub Enterprise Server has no hosted runners.
    runs-on: ${{ (github.server_url == 'https://github.com' || endsWith(github.server_url, '.ghe.com')) && 'ubuntu-latest' || 'self-hosted' }}
    timeout-minutes: 30
    # It needs no approval, so limit it to the branch main.
    environment: charter-plan-data
    defaults:
      run:
        shell: bash
        working-directory: ${{ env.PROJECT }}
    steps:
      - uses: actions/checkout@08c6903cd8c0fde910a37f88322edcfb5dd907a8 # v5.0.0
        with:
          persist-credentials: false
          # The merge below needs the commit that the pull request started from.
          fetch-depth: 0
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
      - name: Fetch the pull request, without checking it out
        run: |
          login=$(printf 'x-access-token:%s' "$FETCH_TOKEN" | base64 -w0)
          HEADER="Authorization: Basic $login" git --config-env=http.extraHeader=HEADER \
            fetch --quiet --no-tags --no-recurse-submodules origin "$COMMIT"
        env:
          COMMIT: ${{ github.event.pull_request.head.sha }}
          FETCH_TOKEN: ${{ github.token }}
      - name: Take its data, as a merge would leave it
        run: |
          refuse() { echo "::error::$1"; exit 1; }
          merged=$(git merge-tree --write-tree HEAD "$COMMIT") ||
            refuse "The pull request cannot be merged with main. Update its branch."
          [[ "$(git cat-file -t "$merged:./$DATA")" == tree ]] ||
            refuse "The pull request removes the folder $DATA, or puts something else in its place."
          # A link can lead out of the folder, and attributes make git run filters and rewrite what it writes.
          git ls-tree -r --full-tree "$merged:./$DATA" > "$RUNNER_TEMP/data-files"
          if grep -qvE '^100(644|755) ' "$RUNNER_TEMP/data-files"; then
            refuse "$DATA may hold only regular files. Remove its symbolic links and submodules."
          fi
          if grep -qiE '[[:space:]/]\.gitattributes"?$' "$RUNNER_TEMP/data-files"; then
            refuse "$DATA may hold no .gitattributes. Move its lines to the root of the repository."
          fi
          git restore --source="$merged" --worktree -- "$DATA"
          if ! git diff --quiet HEAD "$merged" -- ':/' ":!$DATA"; then
            note="This pull request also changes files outside \`$DATA\`. This plan leaves those changes out, as it runs the code of main. A plan with them needs approval."
            echo "::warning::$note"
            echo "NOTE=$note" >> "$GITHUB_ENV"
          fi
        env:
          COMMIT: ${{ github.event.pull_request.head.sha }}
      - name: Plan, and comment on the pull request
        run: |
          node_modules/.bin/charter plan --stack "$STACK" --max-deletes "$MAX_DELETES" --max-removals "$MAX_REMOVALS" \
            --refresh changed --policy charter.policy.ts --all --new-only \
            --comment "$GITHUB_REPOSITORY#$NUMBER" --note "${NOTE:-}"
        env:
          CHARTER_APP_ID: ${{ vars.CHARTER_READER_ID }}
          CHARTER_APP_PRIVATE_KEY: ${{ secrets.CHARTER_READER_KEY }}
          PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
