import { expect, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { Random } from "../support/random";
import { DIALECTS, openSandbox, served } from "../support/sandbox";
import { DataProject } from "./support";

// A line that an edit may change ends in `#~`. All others must stay, byte for byte and in their order.
const FILES = {
  "org.yaml": `# The organization
version: 1

variables:   # by name
    # Where we run
    REGION:  'eu'  #~
    SHARED: &shared   #~
        value: "1" #~
        visibility: selected # few
        repositories: [ ledger, api ] #~
    TWIN: *shared #~
    MERGED:
        <<: *shared
        value: two #~

webhooks:
  audit:  # a label
    url: https://hooks.example.test/audit #~
    events: # sorted
    - issues #~
    - push
runnerGroups: { ci: { visibility: selected, repositories: [ledger] } } #~
workflowPermissions:
  defaultWorkflowPermissions: read #~
# The end`,
  "presets.yaml": `service: # for all
  hasWiki: no
  variables: { TIER: gold, ZONE: 007 }
  labels: { chore: { color: 000000 }, risk: { color: bbbbbb } }
  labelsOptions: { exclusive: true, maxRemovals: 20 }
  access: { teams: { write: [platform] } }
  environments: { live: { waitTimer: 5, variables: { URL: a } } }
  rulesets:
    main:
      conditions: { refName: { include: [~ALL] } }
      bypassActors: [{ team: platform }]
      rules: { deletion: true, pullRequest: { requiredApprovingReviewCount: 1 } }
`,
  "teams/clerks.yaml":
    "\uFEFF# Money\r\nprivacy: closed\r\nmembers: # A to Z\r\n  - ana #~\r\n  # New\r\n  - bo #~\r\n  - cy\r\n",
  "repos/api.yaml": "adopt: true\nextends: service\n",
  "repos/ledger.yaml": `---
extends:   service # the usual
description: >- #~
  The #~
topics: [
  money, #~
  books, # stays
]
access:
  teams:
    admin: [clerks] #~
    read: []
variables: {OWN: x} #~
`,
};

type Edit = (random: Random, sandbox: Sandbox, repo: string) => Promise<[method: string, path: string, body?: unknown]>;

const text = (random: Random) => random.pick(["no", "1e3", "a: b # c", "two\nlines", "[x, y]", "*star", " é "]);
const firstId = async (sandbox: Sandbox, path: string) => (await served(sandbox, path))[0].id;
const ORG = "/orgs/acme";

const EDITS: Edit[] = [
  async (r) => [
    "PATCH",
    `${ORG}/actions/variables/${r.pick(["REGION", "SHARED", "TWIN", "MERGED"])}`,
    { value: text(r) },
  ],
  async (r, s) => [
    "PUT",
    `${ORG}/actions/variables/${r.pick(["SHARED", "TWIN", "MERGED"])}/repositories`,
    { selected_repository_ids: r.some(["api", "web", "docs"]).map((name) => s.repository(name).id) },
  ],
  async (r, s) => [
    "PATCH",
    `${ORG}/hooks/${await firstId(s, `${ORG}/hooks`)}`,
    { events: ["push", ...r.some(["issues", "fork"])], active: r.chance(0.5) },
  ],
  async (r, s) => [
    "PATCH",
    `${ORG}/hooks/${await firstId(s, `${ORG}/hooks`)}/config`,
    { url: `https://hooks.example.test/${r.between(1, 9)}` },
  ],
  async (r, s) => {
    const { id } = (await served(s, `${ORG}/actions/runner-groups`)).runner_groups.at(-1);
    return ["PATCH", `${ORG}/actions/runner-groups/${id}`, { name: r.pick(["ci", "builds", "007"]) }];
  },
  async (r) => [
    "PUT",
    `${ORG}/actions/permissions/workflow`,
    { default_workflow_permissions: r.pick(["read", "write"]) },
  ],
  async (r) => ["PUT", `${ORG}/teams/clerks/memberships/${r.pick(["ana", "bo"])}`, { role: "maintainer" }],
  async (r) => ["DELETE", `${ORG}/teams/clerks/memberships/${r.pick(["ana", "bo"])}`],
  async (r, _, repo) => ["PATCH", repo, { has_wiki: r.chance(0.5), description: text(r).replace("\n", " ").trim() }],
  async (r) => ["PUT", "/repos/acme/ledger/topics", { names: ["books", ...r.some(["money", "tax"])] }],
  async (r, _, repo) => ["PATCH", `${repo}/actions/variables/TIER`, { value: text(r) }],
  async (r, _, repo) => ["DELETE", `${repo}/actions/variables/${r.pick(["ZONE", "OWN"])}`],
  async (r, _, repo) => ["PATCH", `${repo}/labels/chore`, { color: r.pick(["123456", "1e3000"]) }],
  async (r, _, repo) => ["POST", `${repo}/labels`, { name: r.pick(["no", "a: b", "42"]), color: "000001" }],
  async (_r, _, repo) => ["DELETE", `${repo}/labels/risk`],
  async (r, _, repo) => [
    "PUT",
    `${ORG}/teams/${r.pick(["platform", "clerks"])}${repo}`,
    { permission: r.pick(["maintain", "triage"]) },
  ],
  async (r, _, repo) => ["DELETE", `${ORG}/teams/${r.pick(["platform", "clerks"])}${repo}`],
  async (r, _, repo) => ["PUT", `${repo}/environments/live`, { wait_timer: r.between(0, 30) }],
  async (r, _, repo) => ["PATCH", `${repo}/environments/live/variables/URL`, { value: text(r) }],
  async (_r, _, repo) => ["DELETE", `${repo}/environments/live`],
  async (r, s, repo) => {
    const path = `${repo}/rulesets/${await firstId(s, `${repo}/rulesets`)}`;
    const { rules, bypass_actors } = await served(s, path);
    for (const { parameters } of rules) if (parameters) parameters.required_approving_review_count = r.between(0, 3);
    const actors = bypass_actors.map((actor: object) => ({ ...actor, bypass_mode: "pull_request" }));
    const body = {
      rules: [...rules.slice(r.between(0, 1)).filter(({ type }: any) => type !== "creation"), { type: "creation" }],
      bypass_actors: actors.slice(r.between(0, 1)),
    };
    return ["PUT", path, { ...body, name: r.pick(["main", "trunk"]) }];
  },
];

const fixedLines = (text: string) => text.split(/(?<=\n)/).filter((line) => !line.includes("#~"));

test.each([1, 2, 3, 4])("after random edits by hand (seed %i), sync leaves `up` nothing to write", async (seed) => {
  const random = new Random(seed);
  const sandbox = await openSandbox({ dialect: DIALECTS[seed % 2] });
  for (const login of ["ana", "bo", "cy"]) sandbox.addMember(login);
  const project = await DataProject.deployed(sandbox, FILES);
  for (let round = 0; round < 2; round++) {
    for (const edit of EDITS.filter(() => random.chance(0.5))) {
      sandbox.clock.advance(3000);
      // An earlier edit may have removed what this one is about.
      await sandbox.call(...(await edit(random, sandbox, `/repos/acme/${random.pick(["api", "ledger"])}`)));
    }
    expect((await project.keep()).findings.length).toBeGreaterThan(2);
  }

  const files = project.files();
  expect(files["presets.yaml"]).toBe(FILES["presets.yaml"]);
  for (const [name, original] of Object.entries(FILES)) {
    const fixed = fixedLines(original);
    const next = (count: number, line: string) => count + Number(line === fixed[count]);
    expect(fixed.slice(files[name]!.split(/(?<=\n)/).reduce(next, 0)), files[name]).toEqual([]);
  }
});
