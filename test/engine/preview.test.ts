import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, served } from "../support/sandbox";

const HEAD =
  'const pulumi = require("@pulumi/pulumi"), { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");';

test("mistakes fail at preview, by name, with no trace, no secret and no request", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({ env: sandbox.env });
  const mistakes: [string, RegExp][] = [
    ['new OrgSecret("a", { name: "KEY", vaule: "hush-misspelt" })', /vaule: is not an input. Did you mean "value"/],
    ['new OrgVariable("a", { name: "X", value: "1" }, { import: "X" })', /cannot import.*adopt: true/],
    [
      'new OrgVariable("a", { name: "X", value: "1" }); new OrgVariable("b", { name: pulumi.output("x"), value: "2" })',
      /"a" and "b" manage the same object/,
    ],
  ];
  for (const [program, message] of mistakes) {
    project.write(HEAD + program);
    const { code, output } = await project.pulumi(["preview"]);
    expect(code).not.toBe(0);
    expect(output).toMatch(message);
    expect(output).not.toMatch(/hush-|\n\s+at .*:\d+:\d+/);
  }
  expect(sandbox.requests).toEqual([]);
});

test("inputs may be unknown in a preview, and settings may come from stack config", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({
    env: { CHARTER_BASE_URL: sandbox.url },
    program: `${HEAD}
      const later = (value) => hook.id.apply(() => value);
      const hook = new OrgWebhook("hook", { url: "https://ci.example.test/" });
      new OrgSecret("key", { name: later("KEY"), value: later("v"), visibility: later("selected"), repositories: [later("web")] });
      new OrgVariable("id", { name: "HOOK", value: hook.id, visibility: "selected", repositories: later(["api"]) });`,
  });
  await project.pulumi([
    "config",
    "set-all",
    "--plaintext",
    "charter:org=acme",
    "--secret",
    `charter:token=${sandbox.token}`,
  ]);
  await project.preview();
  await project.up();
  const [hook] = await served(sandbox, "/orgs/acme/hooks");
  expect(await served(sandbox, "/orgs/acme/actions/variables/HOOK")).toMatchObject({ value: String(hook.id) });
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBe("v");
  await project.state();
  expect(project.transcript).not.toContain(sandbox.token);
});
