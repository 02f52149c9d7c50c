import { expect, test } from "vitest";
import type { Props } from "../../provider/fields";
import { parseInputs } from "../../provider/inputs";
import { MissingReferenceError } from "../../provider/referent";
import { ResourceHandle } from "../../provider/handle";
import { kindNamed } from "../../resources";
import { defineProperty } from "../areas/properties/support";
import { openSandbox, sessionOn, takeWrites } from "../support/sandbox";
import { Stack } from "../support/stack";

const SELECTED = { visibility: "selected", repositories: ["nowhere"] };
const ENTRY = { repository: "web", environment: "nowhere", name: "A", value: "a" };
const HOSTED = { name: "big", imageId: "ubuntu-latest", size: "4-core" };

test.each([
  ["OrgSecret", { name: "A", value: "a", ...SELECTED }, 'repository "nowhere"'],
  ["OrgVariable", { name: "A", value: "a", ...SELECTED }, 'repository "nowhere"'],
  ["RunnerGroup", { name: "A", ...SELECTED }, 'repository "nowhere"'],
  ["OrgMigration", { repositories: ["nowhere"] }, 'repository "nowhere"'],
  ["EnvironmentSecret", ENTRY, "environment: "],
  ["EnvironmentVariable", ENTRY, "environment: "],
  ["OrgSecretGrant", { repository: "web", name: "NOWHERE" }, "name: "],
  ["OrgVariableGrant", { repository: "web", name: "NOWHERE" }, "name: "],
  ["RunnerGroup", { name: "A", runners: ["nowhere"] }, "runners: "],
  ["OrgRunnerLabels", { runner: "nowhere", labels: ["a"] }, "runner: "],
  ["HostedRunner", { ...HOSTED, runnerGroupId: 999 }, "runnerGroupId: "],
  ["CodeSecurityAttachment", { configurationId: 999, scope: "all" }, "configurationId: "],
  ["ExternalGroupLink", { team: "nowhere", group: 41 }, 'team "nowhere"'],
  ["ExternalGroupLink", { team: "payments", group: 999 }, "group: "],
  ["ExternalGroupLink", { team: "payments", group: "Nowhere" }, "group: "],
  ["RepoFile", { repository: "web", path: "a", content: "a", branch: "nowhere" }, "branch: "],
  ["BranchRename", { repository: "web", from: "nowhere", to: "next" }, "from: "],
  ["RepoWorkflow", { repository: "web", workflow: "nowhere.yml", enabled: false }, "workflow: "],
  ["OrgOidcPropertyClaim", { customPropertyName: "nowhere" }, "customPropertyName: "],
] as [string, Props, string][])("%s %j finds what is missing by reads alone", async (name, given, words) => {
  const sandbox = await openSandbox();
  await defineProperty(sandbox, "tier");
  const kind = kindNamed(name);
  const { inputs, failures } = parseInputs(kind.fields, [], given);
  expect(failures).toEqual([]);
  const context = await new ResourceHandle(sessionOn(sandbox), kind, inputs).open();
  const error = await kind.create(inputs, context).catch((thrown: unknown) => thrown);
  expect(error).toBeInstanceOf(MissingReferenceError);
  expect(String(error)).toContain(words);
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a hosted runner needs no permission to read its group", async () => {
  const sandbox = await openSandbox();
  const permissions = { organization_administration: "write" } as const;
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "few", sort: "fine-grained", permissions }) };
  await new Stack(sandbox, env).up({ it: ["HostedRunner", { ...HOSTED, runnerGroupId: 1 }] });
  expect(takeWrites(sandbox)).toEqual(["POST /orgs/acme/actions/hosted-runners"]);
});
