import { afterEach, expect, test } from "vitest";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { openSandbox, takeWrites } from "../support/sandbox";
import { ghFor } from "./clients/gh";
import { deploy, expectAdopted } from "./clients/ours";
import { terraformCreating, terraformImporting } from "./clients/terraform";
import { topics } from "./topics";

/** Where terraform-provider-github looks for the API of any host but github.com. */
const SERVER_PATHS = { prefix: "/api/v3" };

const ours = topics.flatMap((topic) => topic.ours);
const theirs = (sandbox: Sandbox) => topics.flatMap((topic) => topic.terraform(sandbox));

const unserved: string[] = [];
afterEach(() => expect(unserved.splice(0)).toEqual([]));

async function arranged(options?: SandboxOptions) {
  const sandbox = await openSandbox({ ...options, acceptInvitations: true });
  for (const topic of topics) topic.arrange?.(sandbox);
  // A client may take a missing route for an absent object, and pass unnoticed.
  sandbox.onExchange(({ request }) => {
    if (request.route === undefined) unserved.push(`${request.method} ${request.path}`);
  });
  return sandbox;
}

test("what gh creates is adopted without a write", async () => {
  const sandbox = await arranged();
  const gh = await ghFor(sandbox);
  for (const topic of topics) await topic.ghCreates(gh, sandbox);
  await expectAdopted(sandbox, ours);
  for (const topic of topics) topic.check?.(sandbox);
});

test("what terraform-provider-github creates is adopted without a write, and it still plans nothing", async () => {
  const sandbox = await arranged(SERVER_PATHS);
  const tofu = await terraformCreating(sandbox, theirs(sandbox));
  await tofu("apply", "-auto-approve");
  await expectAdopted(sandbox, ours);
  for (const topic of topics) topic.check?.(sandbox);
  expect(await tofu("plan", "-detailed-exitcode")).toContain("No changes");
});

test("gh reads what we create", async () => {
  const sandbox = await arranged();
  await deploy(sandbox, ours);
  const gh = await ghFor(sandbox);
  for (const topic of topics) await topic.ghReads(gh, sandbox);
});

test("terraform-provider-github imports what we create, and plans no change", async () => {
  const sandbox = await arranged(SERVER_PATHS);
  await deploy(sandbox, ours);
  sandbox.clearLog();
  const resources = theirs(sandbox);
  const plan = await (await terraformImporting(sandbox, resources))("plan");
  const changes = plan.split("\n").filter((line) => /^ {2,}[-+~] |# .* (updated|replaced|created)/.test(line));
  expect(changes, changes.join("\n")).toEqual([]);
  expect(plan).toContain(`Plan: ${resources.length} to import, 0 to add, 0 to change, 0 to destroy.`);
  expect(takeWrites(sandbox)).toEqual([]);
});
