import { expect, test } from "vitest";
import { ignoring } from "../../gitops/ignore";
import { resolveScope } from "../../gitops/scope";
import { takeInventory } from "../../provider/inventory";
import { addVariable, addWebhook } from "../support/organization";
import { openSandbox, outside, sessionOn } from "../support/sandbox";

const [ORG, REPO, HOOK] = [
  'OrgVariable "TMP_A"',
  'RepoVariable "TMP_B" in web',
  'OrgWebhook "https://ci.example.test"',
];

test.each([
  ["tmp_*", [ORG, REPO]],
  ["TMP", []],
  ["TMP.A", []],
  ["TMP_A*A", []],
  ["Repo*:*", [REPO]],
  ["RepoVariable:web/*", [REPO]],
  ["RepoVariable:api/*", []],
  ["https://ci.*/hook", [HOOK]],
  ["OrgWebhook", [HOOK]],
])("the pattern %s", async (pattern, expected) => {
  const sandbox = await openSandbox();
  await addVariable(sandbox, "TMP_A", "v");
  await outside(sandbox, "POST", "/repos/acme/web/actions/variables", { name: "TMP_B", value: "v" });
  await addWebhook(sandbox, { url: "https://ci.example.test/hook" });
  const session = sessionOn(sandbox);
  const scope = await resolveScope(session, {
    kinds: ["OrgVariable", "RepoVariable", "OrgWebhook"],
    repositories: ["web"],
  });
  const { items } = await takeInventory(session, scope);
  expect(items.filter(ignoring([pattern])).map(({ label }) => label)).toEqual(expected);
});

test.each(["", "OrgSecret:", "OrgSecrets:A"])("the slip %j is refused", (pattern) => {
  expect(() => ignoring([pattern])).toThrow("`ignore`");
});
