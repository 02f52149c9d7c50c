import { expect, test } from "vitest";
import * as exporting from "../../../cli/commands/export";
import { call } from "../../support/calls";
import { runCommand, temporaryFolder } from "../../support/command";
import { declaredIn } from "../../support/exported";
import { openSandbox } from "../../support/sandbox";
import { type Program, Stack } from "../../support/stack";
import { grantsOf } from "./secrets.cases";

const FAMILIES = ["actions", "dependabot", "codespaces"];

const oneOfEach: Program = Object.fromEntries(
  FAMILIES.map((family) => [
    family,
    ["OrgSecret", { name: "KEY", family, value: `for-${family}`, visibility: "selected", repositories: ["api"] }],
  ]),
);

test.each([[[]], [["dependabotWantsTextIds"]]])(
  "one name is a secret of its own in each family: %j",
  async (switches) => {
    const sandbox = await openSandbox({ switches });
    await new Stack(sandbox).up(oneOfEach);
    for (const family of FAMILIES) {
      const path = `/orgs/acme/${family}/secrets/KEY`;
      expect([sandbox.secretValue(path), await grantsOf(sandbox, path)]).toEqual([`for-${family}`, ["api"]]);
      expect(await call(sandbox, "listSecrets", { family })).toMatchObject([{ name: "KEY" }]);
      expect(await call(sandbox, "listSecretRepositories", { family, name: "KEY" })).toMatchObject([{ name: "api" }]);
    }
  },
);

test("variables, environments and the list of inherited secrets do not have the families", async () => {
  const sandbox = await openSandbox();
  const family = "dependabot";
  const preview = new Stack(sandbox).preview({ it: ["OrgVariable", { name: "A", value: "1", family }] });
  await expect(preview).rejects.toThrow(/family: .*actions.*agents/);
  await expect(call(sandbox, "listSecrets", { repository: "web", environment: "live", family })).rejects.toThrow(
    "family: ",
  );
  await expect(call(sandbox, "listInheritedSecrets", { repository: "web", family })).rejects.toThrow("family: ");
  expect(sandbox.requests).toEqual([]);
});

test.each([
  [[], ["actions"]],
  [["--kinds", "OrgSecret"], ["actions"]],
  [["--kinds", "OrgSecret/dependabot"], ["dependabot"]],
  [["--kinds", "OrgSecret", "--all"], FAMILIES],
])("export %j reads only %j", async (flags, expected) => {
  const sandbox = await openSandbox();
  await new Stack(sandbox).up(oneOfEach);
  sandbox.clearLog();
  const out = temporaryFolder();
  await runCommand(exporting.configure, ["--out", out, ...flags], sandbox.env);
  const exported = declaredIn(out).flatMap(({ kind, inputs }) =>
    kind === "OrgSecret" ? (inputs.family ?? "actions") : [],
  );
  expect(exported.toSorted()).toEqual(expected.toSorted());
  const isRead = (family: string) => sandbox.requests.some(({ path }) => path.includes(`/${family}/secrets`));
  expect(FAMILIES.filter(isRead)).toEqual(expected);
});
