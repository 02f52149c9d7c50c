import { expect, test } from "vitest";
import { succeeded } from "../../scripts/process";
import { fixtureJson, fixtureText, PLAN_FLAGS, releases } from "../release/releases";
import { expectReport } from "../release/reports";
import { createProject } from "../support/pulumi";
import { openSandbox, takeWrites } from "../support/sandbox";

/** The stack of a fixture, on the server that `server` holds. */
async function restore(folder: string, server: string) {
  const sandbox = await openSandbox({ snapshot: fixtureJson(folder, server) });
  const project = await createProject({ program: fixtureText(folder, "program.js"), env: sandbox.env });
  // state-1 is older than the first release's fixtures, and has its own name for the server.
  const input = fixtureText(folder, "state.json", sandbox.url).replaceAll("http://sandbox.invalid", sandbox.url);
  succeeded("pulumi stack import", await project.pulumi(["stack", "import"], { input }));
  return { sandbox, project };
}

test.each(["state-1", ...releases])("%s previews clean, refreshes and is destroyed", async (folder) => {
  const { sandbox, project } = await restore(folder, "sandbox.json");
  await project.preview(["--expect-no-changes"]);
  await project.refresh(["--expect-no-changes"]);
  succeeded("charter drift", await project.charter(["drift", "--no-cache"]));
  expect(takeWrites(sandbox)).toEqual([]);

  await project.destroy();
  expect((await project.state()).deployment.resources).toEqual([]);
  expect(takeWrites(sandbox)).toContainEqual(expect.stringMatching(/^DELETE \/orgs\/acme\/actions\/secrets\//));
});

test.each(releases)("plan reports what %s did", async (release) => {
  const { project } = await restore(release, "sandbox-edited.json");
  const { stdout } = succeeded("charter plan", await project.charter(["plan", ...PLAN_FLAGS]));
  expectReport(stdout, fixtureText(release, "plan.json"));
});
