import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { type AddressInfo, connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { openSandbox, sessionOn } from "../support/sandbox";
import { appSettings } from "./support";

const HOOKS = "/orgs/acme/hooks";

function asApp(sandbox: Sandbox, env: Record<string, string> = {}) {
  return sessionOn(sandbox, { env: { ...appSettings(sandbox), ...env } }).client();
}

const renewals = (sandbox: Sandbox) => sandbox.requests.filter(({ path }) => path.endsWith("/access_tokens")).length;

test("an App's token is renewed before it expires and once on a 401, and parallel calls share that", async () => {
  const sandbox = await openSandbox({ appTokenLifetimeSeconds: 600 });
  const api = asApp(sandbox);
  const burst = () => Promise.all(Array.from({ length: 20 }, () => api.request("GET", HOOKS)));
  for (const expected of [1, 2, 3]) {
    await burst();
    expect(renewals(sandbox)).toBe(expected);
    sandbox.clock.advance(590_000);
  }
  expect(sandbox.requests.filter(({ status }) => status === 401)).toEqual([]);
  expect(sandbox.requests.filter(({ path }) => path.endsWith("/installation"))).toHaveLength(1);

  await burst();
  sandbox.faults.add({ kind: "expired-token", path: HOOKS });
  await burst();
  expect(renewals(sandbox)).toBe(5);
});

test("an App's key may be text, text with escaped line breaks, or a file as people save it", async () => {
  const sandbox = await openSandbox();
  const pem = sandbox.app.privateKey;
  const folder = mkdtempSync(join(tmpdir(), "charter-key-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const files = [Buffer.from(pem), Buffer.from(`\ufeff${pem.replaceAll("\n", "\r\n")}`, "utf16le")].map(
    (bytes, index) => {
      writeFileSync(join(folder, `${index}.pem`), bytes);
      return join(folder, `${index}.pem`);
    },
  );
  for (const key of [pem, pem.replaceAll("\n", "\\n"), ...files]) {
    expect((await asApp(sandbox, { CHARTER_APP_PRIVATE_KEY: key }).request("GET", HOOKS)).status).toBe(200);
  }
  const error = await asApp(sandbox, { CHARTER_APP_PRIVATE_KEY: pem.slice(0, 500) })
    .request("GET", HOOKS)
    .catch(String);
  expect(error).toContain("CHARTER_APP_PRIVATE_KEY");
  expect(error).not.toContain(pem.slice(40, 60));
});

test.each(["", "/"])("a prefix is sent once, with the base URL ending in %j", async (end) => {
  const sandbox = await openSandbox({ prefix: "/api/v3" });
  await asApp(sandbox, { CHARTER_BASE_URL: sandbox.url + end }).request("GET", HOOKS);
  expect(sandbox.requests.map(({ status }) => status)).toEqual([200, 201, 200]);
});

test("a reply that never comes ends at the time-out, and the read is repeated", async () => {
  const sandbox = await openSandbox();
  sandbox.faults.add({ kind: "hang" });
  await sessionOn(sandbox, { env: { CHARTER_TIMEOUT: "1" } })
    .client()
    .request("GET", HOOKS);
  expect(sandbox.requests[0]).toMatchObject({ fault: "hang" });
  expect(sandbox.requests.at(-1)).toMatchObject({ status: 200 });
});

test("API and token requests go through the proxy, unless no_proxy names the server", async () => {
  const sandbox = await openSandbox();
  let carried = "";
  const proxy = createServer().on("connect", (_request, client) => {
    const upstream = connect(Number(new URL(sandbox.url).port), "127.0.0.1");
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    client.on("data", (chunk) => (carried += chunk));
    for (const socket of [client, upstream]) socket.on("error", () => {});
    client.pipe(upstream).pipe(client);
    onTestFinished(() => void client.destroy());
  });
  await new Promise<void>((resolve) => proxy.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void proxy.close());
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;

  await asApp(sandbox, { http_proxy: url, https_proxy: url, no_proxy: "127.0.0.1" }).request("GET", HOOKS);
  expect(carried).toBe("");
  await asApp(sandbox, { HTTP_PROXY: url, https_proxy: url }).request("GET", HOOKS);
  expect(carried).toMatch(/POST \/app\/installations[^]*GET \/orgs\/acme\/hooks/);
});
