import { expect, test } from "vitest";
import { valuesOf } from "../areas/properties/support";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, takeWrites } from "../support/sandbox";

const declaring = (name: string) => `
  const charter = require("pulumi-charter");
  new charter.OrgProperty("pci", { name: "pci", valueType: "true_false" });
  const it = new charter.Repository("it", { name: "${name}", autoInit: true, customProperties: { pci: true }, onDelete: "delete" });
  new charter.RepoProperties("values", { repository: it.name, properties: { pci: false } });
  new charter.Branch("by-name", { repository: it.name, name: "develop", onDelete: "delete" });
  new charter.RepoSecret("by-full-name", { repository: it.fullName, name: "TOKEN", value: "hush" });
  new charter.RepoVariable("by-id", { repository: it.repositoryId, name: "A", value: "a" });
  new charter.RepoVariable("by-literal", { repository: "${name}", name: "B", value: "b" });
  new charter.OrgVariable("granted", { name: "C", value: "c", visibility: "selected", repositories: [it.name] });`;

test("renaming a repository is one PATCH, however other resources refer to it", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env, program: declaring("ledger") });
  await project.up();
  expect(await valuesOf(sandbox, "ledger")).toEqual({ pci: "false" });
  sandbox.clearLog();

  project.write(declaring("accounts"));
  const { stdout } = await project.preview();
  expect(stdout).toContain("to update");
  expect(stdout).not.toMatch(/replace|to delete/);
  await project.up();
  expect(takeWrites(sandbox)).toEqual(["PATCH /repos/acme/ledger"]);
  await project.preview(["--refresh", "--expect-no-changes"]);

  // What is in the repository would stay there, though the program seems to declare it in the new one.
  await outside(sandbox, "PATCH", "/repos/acme/accounts", { name: "books" });
  project.write(declaring("accounts").replace('Repository("it"', 'Repository("another"'));
  const { code, output } = await project.pulumi(["preview"]);
  expect([code === 0, output]).toEqual([false, expect.stringContaining('the repository that now goes by "books"')]);
});
