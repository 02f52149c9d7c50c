import { once } from "node:events";
import { mkdtempSync } from "node:fs";
import { createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, inject, onTestFinished, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { condaPackage } from "../../scripts/conda";
import { linkPackage } from "../../scripts/link";
import { peerProject } from "../../scripts/peer";
import { run, succeeded } from "../../scripts/process";
import { createProject, Project } from "../support/pulumi";
import { openSandbox, takeWrites } from "../support/sandbox";

const HOOK = "https://hooks.example.com/ci";

const OURS = `
  const { OrgSecret, OrgVariable, OrgWebhook } = require("pulumi-charter");
  new OrgSecret("key", { name: "KEY", value: "sealed", visibility: "selected", repositories: ["web"] });
  new OrgVariable("region", { name: "REGION", value: "eu é", visibility: "all" });
  new OrgWebhook("hook", { url: "${HOOK}", events: ["push", "release"], contentType: "json" });`;

/** Exports the organization, and deploys what was exported. Returns the inputs that it declares, by kind. */
async function adopt(sandbox: Sandbox) {
  const host = await createProject({ env: { ...sandbox.env, PULUMI_NODEJS_TRANSPILE_ONLY: "true" } });
  const project = new Project(join(host.dir, "..", "exported"), host.env, "prod", "index.ts");
  const kinds = ["--kinds", "OrgSecret,OrgVariable,OrgWebhook"];
  sandbox.clearLog();
  succeeded("charter export", await host.charter(["export", "--org", "acme", "--out", project.dir, ...kinds]));
  linkPackage(project.dir);
  succeeded("pulumi stack init", await project.pulumi(["stack", "init", "prod"]));
  await project.up();
  succeeded("charter drift", await project.charter(["drift", "--unmanaged", "--no-cache", ...kinds]));
  expect(takeWrites(sandbox)).toEqual([]);
  const { resources } = (await project.state()).deployment;
  return Object.fromEntries(resources.map(({ type, inputs }) => [type.split(":").at(-1), inputs]));
}

async function expectAdopted(sandbox: Sandbox) {
  expect(await adopt(sandbox)).toMatchObject({
    OrgSecret: { name: "KEY", visibility: "selected", repositories: ["web"] },
    OrgVariable: { name: "REGION", value: "eu é", visibility: "all" },
    OrgWebhook: { url: HOOK, events: ["push", "release"], contentType: "json" },
  });
  expect(sandbox.secretValue("/orgs/acme/actions/secrets/KEY")).toBe("sealed");
}

/** A proxy that sends every plain request to the sandbox, and refuses tunnels. */
async function proxyTo(sandbox: Sandbox) {
  const server = createServer((incoming, response) => {
    const { pathname, search } = new URL(incoming.url!);
    const { method, headers } = incoming;
    const forward = request(sandbox.url + pathname + search, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(forward);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** `gh` speaks plain HTTP only to port 80 of github.localhost, so it goes through a proxy. */
async function ghFor(sandbox: Sandbox) {
  const proxy = await proxyTo(sandbox);
  const program = join(await condaPackage("gh"), "bin", "gh");
  const env = {
    HOME: mkdtempSync(join(inject("scratch"), "gh-")),
    GH_HOST: "github.localhost",
    GH_TOKEN: sandbox.token,
    GH_NO_UPDATE_NOTIFIER: "1",
    GH_TELEMETRY: "0",
    HTTP_PROXY: proxy,
    HTTPS_PROXY: proxy,
  };
  return async (...args: string[]) => succeeded(`gh ${args.join(" ")}`, await run(program, args, { env })).stdout;
}

function declarations(sandbox: Sandbox, secret: object) {
  const selected_repository_ids = [sandbox.repository("web").id];
  return {
    github_actions_organization_secret: {
      it: { secret_name: "KEY", visibility: "selected", selected_repository_ids, ...secret },
    },
    github_actions_organization_variable: { it: { variable_name: "REGION", value: "eu é", visibility: "all" } },
    github_organization_webhook: {
      it: { events: ["push", "release"], configuration: { url: HOOK, content_type: "json" } },
    },
  };
}

async function tofuFor(sandbox: Sandbox, resources: object) {
  const folder = mkdtempSync(join(inject("scratch"), "tofu-"));
  const { program, ...options } = await peerProject(folder, sandbox, resources, { write_delay_ms: 1 });
  return async (...args: string[]) => succeeded(`tofu ${args.join(" ")}`, await run(program, args, options)).stdout;
}

test("what gh sets is adopted without a write", async () => {
  const sandbox = await openSandbox();
  const gh = await ghFor(sandbox);
  await gh("secret", "set", "KEY", "--org", "acme", "--no-repos-selected", "--body", "sealed");
  // `--repos` would look the names up through GraphQL, of which the sandbox serves only a part.
  await gh("api", "--method", "PUT", `orgs/acme/actions/secrets/KEY/repositories/${sandbox.repository("web").id}`);
  await gh("variable", "set", "REGION", "--org", "acme", "--visibility", "all", "--body", "eu é");
  const fields = ["name=web", `config[url]=${HOOK}`, "config[content_type]=json", "events[]=push", "events[]=release"];
  await gh("api", "orgs/acme/hooks", ...fields.flatMap((field) => ["-f", field]));
  await expectAdopted(sandbox);
});

test("what terraform-provider-github sets is adopted without a write, and it still plans nothing", async () => {
  const sandbox = await openSandbox({ prefix: "/api/v3" });
  const tofu = await tofuFor(sandbox, declarations(sandbox, { plaintext_value: "sealed" }));
  await tofu("apply", "-auto-approve");
  await expectAdopted(sandbox);
  expect(await tofu("plan", "-detailed-exitcode", "-no-color")).toContain("No changes");
});

test("gh reads what we set", async () => {
  const sandbox = await openSandbox();
  await (await createProject({ program: OURS, env: sandbox.env })).up();
  const gh = await ghFor(sandbox);
  const read = async (...args: string[]) => JSON.parse(await gh(...args));
  expect(await read("secret", "list", "--org", "acme", "--json", "name,visibility,numSelectedRepos")).toEqual([
    { name: "KEY", visibility: "selected", numSelectedRepos: 1 },
  ]);
  expect(await read("variable", "list", "--org", "acme", "--json", "name,value,visibility")).toEqual([
    { name: "REGION", value: "eu é", visibility: "all" },
  ]);
  expect(await read("api", "orgs/acme/hooks")).toMatchObject([{ events: ["push", "release"], config: { url: HOOK } }]);
});

test("terraform-provider-github imports what we set, and plans nothing", async () => {
  const sandbox = await openSandbox({ prefix: "/api/v3" });
  const project = await createProject({ program: OURS, env: sandbox.env });
  await project.up();
  const hook = (await project.state()).deployment.resources.find(({ type }) => type.endsWith("OrgWebhook"))!;
  const tofu = await tofuFor(sandbox, declarations(sandbox, {}));
  await tofu("import", "github_actions_organization_secret.it", "KEY");
  await tofu("import", "github_actions_organization_variable.it", "REGION");
  await tofu("import", "github_organization_webhook.it", hook.id!);
  expect(await tofu("plan", "-detailed-exitcode", "-no-color")).toContain("No changes");
});
