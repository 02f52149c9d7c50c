import { expect, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox, outside, served } from "../support/sandbox";

const HEAD = 'const pulumi = require("@pulumi/pulumi"), charter = require("pulumi-charter");';

test("another provider's failed check shows no secret, though it is in no state and the provider quotes it", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({
    env: sandbox.env,
    program: `${HEAD}
      const check = async (_, news) => ({ failures: [{ property: "password", reason: news.password + " is weak" }] });
      new (class extends pulumi.dynamic.Resource {})({ check }, "db", { password: pulumi.secret("hush-new") });`,
  });
  const { code, stderr, output } = await project.charter(["plan"]);
  expect(code).toBe(1);
  expect(stderr).toContain('dynamic:Resource "db": its provider refuses the input password.');
  expect(output).not.toContain("hush");
});

test("a rehearsed plan and its comment show no secret's host, folder or live value", async () => {
  const sandbox = await openSandbox();
  const hook = `${HEAD} new charter.OrgWebhook("hook", { url: pulumi.secret("http://hush-old.example.test/a") });`;
  const project = await createProject({
    env: sandbox.env,
    program: `${hook}
      new charter.OrgVariable("a", { name: "A", value: pulumi.secret("hush-a") });
      new charter.OrgVariable("b", { name: "B", value: pulumi.secret("hush-b") });`,
  });
  await project.up();
  for (const name of ["A", "B"])
    await outside(sandbox, "PATCH", `/orgs/acme/actions/variables/${name}`, { value: `hush-live-${name}` });
  const [{ id }] = await served(sandbox, "/orgs/acme/hooks");
  await outside(sandbox, "PATCH", `/orgs/acme/hooks/${id}`, { config: { url: "http://hush-live.example.test/" } });

  await project.pulumi(["config", "set", "--secret", "--path", "hosts[0].name", "hush-listed.example.test"]);
  await project.pulumi(["config", "set", "--path", "hosts[0].port", "8080"]);
  project.write(`${hook}
    new charter.OrgVariable("adopter", { name: "A", value: "open", adopt: true });
    new charter.OrgVariable("aliased", { name: "B", value: "open" }, { aliases: [{ name: "b" }] });
    const url = new pulumi.Config().requireSecretObject("hosts").apply(([{ name, port }]) => {
      if (!name.endsWith("listed.example.test") || port !== 8080) throw new Error("The config has changed.");
      return "http://" + name + ":" + port + "/hook";
    });
    new charter.OrgWebhook("new", { url });
    new charter.RepoFile("file", { repository: "web", path: pulumi.secret("hush dir/hush/key.txt"), content: "x" });`);
  const { stdout, output } = await project.charter(["plan", "--rehearse", "--comment", "acme/web#1"]);
  const [{ body }] = await served(sandbox, "/repos/acme/web/issues/1/comments");
  expect(output).toContain("PUT /repos/acme/web/contents/[secret] (201)");
  expect(stdout).toContain("POST /orgs/acme/hooks (201)");
  expect(body).toContain("New in the audit");
  expect(output + body).not.toMatch(/hush/i);
});
