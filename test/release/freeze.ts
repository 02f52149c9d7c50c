// `npm run release:freeze` writes what this version gives its users to keep. It runs in vitest, as the cases do.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kinds } from "../../resources";
import { parseSnapshot, type Sandbox } from "../../sandbox";
import { firstCases } from "../support/cases";
import { inputsFor } from "../support/lifecycle";
import { addVariable, addWebhook } from "../support/organization";
import { createProject } from "../support/pulumi";
import { openSandbox, outside } from "../support/sandbox";
import { AUDIT_FLAGS, DRIFT_FLAGS, FIXTURES, PLAN_FLAGS, PORT, PRUNE_FLAGS, VERSION } from "./releases";
import { currentRoutes, currentSurface } from "./surface";

async function programOfEveryKind(sandbox: Sandbox): Promise<string> {
  expect(firstCases.map(({ kind }) => kind).sort()).toEqual(kinds.map(({ name }) => name).sort());
  const lines = ['const charter = require("pulumi-charter");'];
  for (const each of firstCases) {
    lines.push(`new charter.${each.kind}("it", ${JSON.stringify(await inputsFor(each, sandbox))});`);
  }
  return `${lines.join("\n")}\n`;
}

/** Gives the reports something to say: a changed value, a changed list, a missing object and unmanaged ones. */
async function editByHand(sandbox: Sandbox): Promise<void> {
  await outside(sandbox, "PATCH", "/orgs/acme/actions/variables/REGION", { value: "edited" });
  await outside(sandbox, "PUT", "/orgs/acme/actions/permissions/self-hosted-runners/repositories", {
    selected_repository_ids: [sandbox.repository("api").id],
  });
  await outside(sandbox, "DELETE", "/repos/acme/web/actions/variables/REGION");
  await addVariable(sandbox, "OLD", "unmanaged");
  await addVariable(sandbox, "STRAY", "unmanaged", "/repos/acme/api/actions");
  await addWebhook(sandbox, { url: "https://stray.example.test/hook" });
}

function newestPolicy(): string {
  const files = readdirSync(FIXTURES).filter((name) => name.startsWith("policy-version-"));
  return readFileSync(join(FIXTURES, `policy-version-${files.length}.ts`), "utf8");
}

/** The engine's notes of where each resource was declared hold local paths. */
const portable = (key: string, value: unknown) => (["sourcePosition", "stackTrace"].includes(key) ? undefined : value);

test(`the fixtures of ${VERSION} are written`, async () => {
  const folder = join(FIXTURES, `release-${VERSION}`);
  if (existsSync(folder)) throw new Error(`${folder} exists, and a release's fixtures are never written again.`);

  const sandbox = await openSandbox({ port: PORT });
  const program = await programOfEveryKind(sandbox);
  const project = await createProject({ program, env: sandbox.env });
  await project.up(["--parallel", "1"]);
  const state = JSON.stringify(await project.state(), portable, 1);
  const deployed = JSON.stringify(sandbox.snapshot());
  await editByHand(sandbox);
  project.write(state, "state.json");
  project.write(newestPolicy(), "policy.ts");

  const charter = async (codes: number[], args: string[], { env } = sandbox) => {
    const { code, stdout, stderr } = await project.charter(args, { env });
    expect(codes, stdout + stderr).toContain(code);
    return stdout;
  };
  await charter([0], ["sandbox", "--clone", "acme", "--all", "--repos", "--save", "snapshot.json", "--no-serve"]);
  await charter([2], ["prune", "--state", "state.json", "--list", "prune.json", ...PRUNE_FLAGS]);
  const written = (file: string) => readFileSync(join(project.dir, file), "utf8");
  // The tests audit the copy, which lacks some of what rules read.
  const copy = await openSandbox({ snapshot: parseSnapshot(written("snapshot.json")) });
  const files = {
    "surface.txt": `${(await currentSurface()).join("\n")}\n`,
    "routes.txt": `${currentRoutes().join("\n")}\n`,
    "program.js": program,
    "state.json": state,
    "sandbox.json": deployed,
    "sandbox-edited.json": JSON.stringify(sandbox.snapshot()),
    "snapshot.json": written("snapshot.json"),
    "prune.json": written("prune.json"),
    "policy.ts": written("policy.ts"),
    "drift.json": await charter([2], ["drift", "--state", "state.json", ...DRIFT_FLAGS]),
    "audit.json": await charter([0, 2], ["audit", ...AUDIT_FLAGS], copy),
    "audit-with-policy.json": await charter([0, 2], ["audit", "--policy", "policy.ts", ...AUDIT_FLAGS], copy),
    "plan.json": await charter([0, 2], ["plan", ...PLAN_FLAGS]),
  };
  mkdirSync(folder);
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
});
