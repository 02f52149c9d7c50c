import fc from "fast-check";
import { expect, test } from "vitest";
import { DiskCache } from "../../gitops/cache";
import type { Sandbox } from "../../sandbox";
import { DIALECTS, outside } from "../support/sandbox";
import type { Declaration, Program } from "../support/stack";
import { deployed, gist, scan, scratchFolder, SECRETS, VARIABLES } from "./support";

/** An outside edit, and the finding that it must give: a rule, then fields. */
type Edit = [finding: string, make: (sandbox: Sandbox, id: string, text: string) => Promise<unknown>];

const patch =
  (path: string, body: (text: string) => object): Edit[1] =>
  (sandbox, id, text) =>
    outside(sandbox, "PATCH", path.replace("{id}", id), body(text));
const removal = (path: string): Edit => [
  "missing",
  (sandbox, id) => outside(sandbox, "DELETE", path.replace("{id}", id)),
];
const variableEdits = (path: string): Edit[] => [["changed value", patch(path, (value) => ({ value }))], removal(path)];
const secretEdits = (path: string): Edit[] => [
  ["overwritten value", (sandbox, _, text) => sandbox.setSecret(path, text)],
  removal(path),
];
const HOOK = "/orgs/acme/hooks/{id}";

const OBJECTS: Record<string, [Declaration, Edit[]]> = {
  region: [
    ["OrgVariable", { name: "REGION", value: "eu" }],
    [
      ...variableEdits(`${VARIABLES}/REGION`),
      ["changed visibility", patch(`${VARIABLES}/REGION`, () => ({ visibility: "all" }))],
      ["changed value visibility", patch(`${VARIABLES}/REGION`, (value) => ({ value, visibility: "all" }))],
    ],
  ],
  masked: [
    ["OrgVariable", { name: "DSN", value: "hush-dsn" }, { masked: ["value"] }],
    variableEdits(`${VARIABLES}/DSN`),
  ],
  shared: [
    ["OrgVariable", { name: "SHARED", value: "1", visibility: "selected", repositories: ["web", "acme/api"] }],
    [
      [
        "changed repositories",
        (sandbox) => outside(sandbox, "PUT", `${VARIABLES}/SHARED/repositories/${sandbox.repository("docs").id}`),
      ],
      removal(`${VARIABLES}/SHARED`),
    ],
  ],
  tier: [
    ["RepoVariable", { repository: "web", name: "TIER", value: "gold" }],
    variableEdits("/repos/acme/web/actions/variables/TIER"),
  ],
  key: [["OrgSecret", { name: "KEY", value: "hush-key" }], secretEdits(`${SECRETS}/KEY`)],
  agent: [
    ["OrgSecret", { name: "KEY", value: "hush-agent", family: "agents" }],
    secretEdits("/orgs/acme/agents/secrets/KEY"),
  ],
  token: [
    ["RepoSecret", { repository: "api", name: "TOKEN", value: "hush-token" }],
    secretEdits("/repos/acme/api/actions/secrets/TOKEN"),
  ],
  hook: [
    ["OrgWebhook", { url: "https://ci.example.test/in", secret: "hush-hook" }],
    [
      ["changed url", patch(`${HOOK}/config`, () => ({ url: "https://elsewhere.example.test/" }))],
      ["changed insecureSsl", patch(`${HOOK}/config`, () => ({ insecure_ssl: "1" }))],
      ["overwritten secret", patch(HOOK, () => ({ config: { url: "https://ci.example.test/in" } }))],
      removal(HOOK),
    ],
  ],
};
const PROGRAM: Program = Object.fromEntries(
  Object.entries(OBJECTS).map(([name, [declaration]]) => [name, declaration]),
);

const choices = fc.record(
  Object.fromEntries(Object.entries(OBJECTS).map(([name, [, edits]]) => [name, fc.constantFrom(...edits)])),
  { requiredKeys: [] },
);
const texts = fc.string({ unit: "grapheme", maxLength: 12 }).map((text) => `by hand ${text}`);

test.each(DIALECTS)(
  "in the %s dialect, drift is exactly the outside edits until an up repairs them",
  async (dialect) => {
    const property = fc.asyncProperty(choices, texts, async (edits, text) => {
      const { sandbox, stack } = await deployed(PROGRAM, { dialect });
      const folder = scratchFolder();
      const drift = async () => {
        const report = await scan(stack, {}, { cache: new DiskCache(folder) });
        expect(report.notChecked).toEqual([]);
        return gist(report);
      };
      expect(await drift()).toEqual([]);

      const expected: string[] = [];
      for (const [name, [finding, make]] of Object.entries(edits) as [string, Edit][]) {
        await make(sandbox, stack.resources.get(name)!.id, text);
        expected.push(finding.replace(/^\w+/, `$& ${name}`));
      }
      expect(await drift()).toEqual(expected.sort());
      expect(sandbox.writes()).toEqual([]);

      // A refresh takes missing objects out of the state.
      await stack.refresh();
      expect(await drift()).toEqual(expected.filter((finding) => !finding.startsWith("missing")));
      await stack.up(PROGRAM, { refresh: true });
      expect(await drift()).toEqual([]);
    });
    await fc.assert(property, { seed: dialect.length, numRuns: 8, endOnFailure: true });
  },
  120_000,
);
