// The options that the Actions settings do not use, against a server that holds one document.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { settingKind } from "../../provider/builders/setting";
import type { SettingDefinition } from "../../provider/builders/setting/definition";
import { field, type Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { Lifecycle } from "../../provider/lifecycle";
import { Session } from "../../provider/session";

const flag = () => field(z.boolean().optional(), "A flag.");
const inputs = { blog: field(z.string().optional(), "A URL."), canFork: flag(), canCreate: flag() };

async function scene(options: Partial<SettingDefinition>, fields: Props) {
  const document: Props = { id: 1, login: "acme", ...fields };
  const writes: unknown[] = [];
  const server = createServer(async (request, response) => {
    if (request.method !== "GET") {
      const body = JSON.parse(await text(request));
      writes.push([request.method, request.url, body]);
      Object.assign(document, body);
    }
    response.writeHead(200, { "content-type": "application/json", "x-github-request-id": "1" });
    response.end(JSON.stringify(document));
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const env = { CHARTER_BASE_URL: url, CHARTER_ONLY_URLS: url, CHARTER_TOKEN: "a-test-token", CHARTER_ORG: "acme" };
  const kind: Kind = settingKind("org", { name: "Profile", description: "A profile.", path: "", inputs, ...options });
  const run = () => new Lifecycle(new Session({ env: { ...env, CHARTER_CLOCK_SCALE: "1000" }, announce: () => {} }));
  return { kind, run, writes };
}

const ALL = { blog: null, can_fork: false, can_create: true };

test.each([
  [{ method: "PATCH" }, ["PATCH", "/orgs/acme", { can_fork: true }]],
  [
    { method: "PATCH", coupled: [["canFork", "canCreate"]] },
    ["PATCH", "/orgs/acme", { can_fork: true, can_create: true }],
  ],
  [{ path: "a/b", whole: true }, ["PUT", "/orgs/acme/a/b", { id: 1, login: "acme", ...ALL, can_fork: true }]],
] as [Partial<SettingDefinition>, unknown][])("%j decides what is sent", async (options, expected) => {
  const { kind, run, writes } = await scene(options, ALL);
  await run().create(kind, { canFork: true, canCreate: true });
  expect(writes).toEqual([expected]);
});

test("an empty text is what the server reports as null", async () => {
  const { kind, run, writes } = await scene({ method: "PATCH" }, ALL);
  await run().create(kind, { blog: "" });
  expect(writes).toEqual([]);
});

test("a field that is hidden from the credential is not checked, and not written", async () => {
  const { kind, run, writes } = await scene({ method: "PATCH", omitsHidden: true }, { blog: null });
  const { id, outs } = await run().create(kind, { blog: "https://example.test", canFork: true });
  expect(await run().inspect(kind, outs)).toMatchObject({
    drifted: [],
    remarks: { unchecked: { canFork: expect.any(String) } },
  });
  await expect(run().update(kind, id, outs, { blog: "https://example.test", canFork: false })).rejects.toThrow(
    /canFork: .*not show/,
  );
  expect(writes).toEqual([["PATCH", "/orgs/acme", { blog: "https://example.test" }]]);
});
