import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, served } from "../support/sandbox";

const CONFIGURATIONS = "/orgs/acme/code-security/configurations";

const program = (description: string) => `
  const { CodeSecurityConfiguration } = require("pulumi-charter");
  new CodeSecurityConfiguration("baseline", {
    name: "baseline",
    description: "${description}",
    advancedSecurity: "enabled",
    codeScanningDefaultSetup: "enabled",
    codeScanningDefaultSetupOptions: { runnerType: "labeled", runnerLabel: "${description}" },
  }, { ignoreChanges: ["codeScanningDefaultSetupOptions.runnerLabel"] });`;

test("a path in ignoreChanges is neither drift nor a change", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env, program: program("one") });
  await project.up();
  const outputs = async () => (await project.state()).deployment.resources.at(-1)!.outputs;
  const path = `${CONFIGURATIONS}/${(await outputs()).configurationId}`;
  const options = { runner_type: "labeled", runner_label: "theirs" };
  await outside(sandbox, "PATCH", path, { code_scanning_default_setup_options: options });

  await project.refresh();
  expect((await outputs()).drifted).toEqual([]);
  project.write(program("two"));
  await project.up();
  expect(await served(sandbox, path)).toMatchObject({
    description: "two",
    code_scanning_default_setup_options: options,
  });
  expect((await outputs()).codeScanningDefaultSetupOptions.runnerLabel).toBe("theirs");
});

test("an input that holds a nested secret is encrypted in the state", async () => {
  const sandbox = await openSandbox();
  const program = `
    const load = require("node:module").createRequire(require.resolve("pulumi-charter"));
    const { z } = load("zod");
    const { field } = load("./provider/fields");
    const { fieldsOf } = load("./provider/kind");
    const [events] = fieldsOf({ events: z.array(field(z.string(), "An event.", { secret: true })) });
    // No kind of the package has a nested secret yet, so the class of one is given such an input.
    const { fields } = load("./resources").kindNamed("OrgWebhook");
    fields[fields.findIndex(({ name }) => name === "events")] = events;
    new (require("pulumi-charter").OrgWebhook)("hook", { url: "https://ci.example.test/in", events: ["gollum"] });`;
  const project = await createProject({ env: sandbox.env, program });
  const { output } = await project.up(["--diff"]);
  expect(await served(sandbox, "/orgs/acme/hooks")).toMatchObject([{ events: ["gollum"] }]);
  expect(output + JSON.stringify(await project.state())).not.toContain("gollum");
});
