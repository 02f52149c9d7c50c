import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, inject, test } from "vitest";
import { createProject } from "../support/pulumi";
import { openSandbox } from "../support/sandbox";

const variable = (name: string, more = "") =>
  `new (require("pulumi-charter").OrgVariable)("${name}", { name: "${name}", value: "1", visibility: "all", ${more} });`;

test.skipIf(process.platform === "win32")("a server that only an ESC environment names is never mistaken", async () => {
  const [sandbox, fallback] = [await openSandbox(), await openSandbox()];
  const { CHARTER_BASE_URL: url, CHARTER_TOKEN: token } = sandbox.env;
  const env = { CHARTER_TOKEN: token!, CHARTER_ORG: "acme", GITHUB_API_URL: fallback.url };
  const project = await createProject({ program: variable("A"), env });

  // ESC needs Pulumi Cloud. This does what Pulumi does with an environment: it lists it, and sets its variables inside.
  const bin = join(project.dir, "bin");
  const script = `#!/bin/sh
    case "$*" in "config env ls"*) echo '["acme/github"]'; exit;; esac
    CHARTER_BASE_URL=${url} CHARTER_GHES_BASE_URL=${url} exec "${join(inject("engine"), "pulumi")}" "$@"`;
  mkdirSync(bin);
  writeFileSync(join(bin, "pulumi"), script, { mode: 0o755 });
  const PATH = bin + delimiter + project.env.PATH;
  const expectRefusal = async (line: string, reason: string, more = {}) => {
    const { code, output } = await project.charter(line.split(" "), { env: { PATH, ...more } });
    expect([line, code, output]).toEqual([line, 1, expect.stringContaining(reason)]);
    expect(fallback.requests).toEqual([]);
  };

  const unknown = `ESC environment may name another server, so nothing is sent to ${fallback.url}`;
  for (const line of ["plan --comment acme/web#1", "doctor", "prune --kinds OrgVariable --allow-empty"]) {
    await expectRefusal(line, unknown);
  }
  await expectRefusal("get list-runners --stack dev", unknown);

  await project.up([], { env: { CHARTER_BASE_URL: url } });
  project.write(variable("A") + variable("B"));
  const elsewhere = `resources are on ${url}, so nothing is sent to ${fallback.url}`;
  for (const line of ["plan --rehearse", "drift --unmanaged --no-cache", "doctor --kinds OrgSecret"])
    await expectRefusal(line, elsewhere);

  // A new connection would fall back to the unnamed one's server, with its own token.
  project.write(variable("A") + variable("B", 'connection: "ghes"'));
  await expectRefusal("plan", "Set CHARTER_GHES_BASE_URL", { CHARTER_BASE_URL: url, CHARTER_GHES_TOKEN: token });
});
