import { generateKeyPairSync } from "node:crypto";
import { describe, expect, test } from "vitest";
import { takeInventory } from "../../../provider/inventory";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { configRuns } from "../../../sandbox/routes/instance/config-runs";
import { nodes } from "../../../sandbox/routes/instance/nodes";
import { sshKey } from "../code-security/support";
import { openSandbox, sessionOn, takeWrites } from "../../support/sandbox";
import { type Program, Stack } from "../../support/stack";

const KEY = sshKey(1);
const APPLY = "/manage/v1/config/apply";
const key = (text = KEY): Program => ({ key: ["ManageSshKey", { key: text }] });
const run = (version = 1): Program => ({ run: ["ManageConfigRun", { triggers: { version } }] });

async function fresh(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const cluster = sandbox.state(nodes);
  const keysByNode = () => cluster.map(({ sshKeys }) => sshKeys);
  return { sandbox, stack: new Stack(sandbox), cluster, keysByNode, server: sandbox.state(configRuns) };
}

describe("ManageSshKey", () => {
  test("uses the management URL and Basic credentials, and needs no token", async () => {
    const { sandbox, stack, keysByNode } = await fresh({ prefix: "/api/v3" });
    await stack.up(key(), { env: { CHARTER_TOKEN: undefined } });
    expect(keysByNode()).toEqual([[KEY], [KEY], [KEY]]);
    const basic = `Basic ${Buffer.from("api_key:sandbox-password").toString("base64")}`;
    expect(new Set(sandbox.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([basic]));
  });

  test("is one object under two URLs of a server, and two on two servers", async () => {
    const { sandbox, stack, keysByNode } = await fresh();
    const other = await fresh();
    const through = (url: string) => ({
      env: { CHARTER_SECOND_MANAGE_URL: url, CHARTER_SECOND_MANAGE_PASSWORD: "sandbox-password" },
    });
    const second: Program = { again: ["ManageSshKey", { key: KEY, connection: "second", adopt: true }] };
    await stack.up(key());
    await stack.up(second, through(sandbox.aliasUrl));
    expect(keysByNode()).toEqual([[KEY], [KEY], [KEY]]);

    await other.stack.up({ ...key(), ...second }, through(sandbox.url));
    await other.stack.up(second, through(sandbox.url));
    expect([keysByNode(), other.keysByNode()]).toEqual([
      [[KEY], [KEY], [KEY]],
      [[], [], []],
    ]);
  });

  test("compares by type and body, and puts a new key in before it takes the old one out", async () => {
    const { sandbox, stack, keysByNode } = await fresh();
    await stack.up(key(`${KEY} laptop`));
    const utf16 = Buffer.from(`\uFEFF${KEY}\r\n`, "utf16le").toString();
    for (const text of [KEY, `\uFEFF${KEY}  desk top\r\n`, utf16])
      expect(await stack.preview(key(text))).toEqual({ key: "same" });
    sandbox.clearLog();
    expect(await stack.up(key(sshKey(2)))).toEqual({ key: "replace" });
    expect(sandbox.writes().map(({ method }) => method)).toEqual(["POST", "DELETE"]);
    expect(keysByNode().flat()).toEqual(Array(3).fill(sshKey(2)));
  });

  test.each([
    [0, false],
    [2, false],
    [2, true],
  ])("a failure on the node at %i names it, and the next run finishes (refresh: %s)", async (index, refresh) => {
    const { stack, cluster, keysByNode } = await fresh();
    const node = cluster[index]!;
    const message = `1 of 3 nodes: ${node.hostname} (disk full)`;
    node.failure = "disk full";
    await expect(stack.up(key())).rejects.toThrow(message);
    delete node.failure;
    await stack.up(key(), { refresh });
    expect(keysByNode()).toEqual([[KEY], [KEY], [KEY]]);
    expect(await stack.refresh()).toEqual({});

    node.failure = "disk full";
    await expect(stack.destroy()).rejects.toThrow(message);
    delete node.failure;
    await stack.up({}, { refresh });
    expect(keysByNode()).toEqual([[], [], []]);
  });

  test("a key that was removed from a cluster is drift, and is put back", async () => {
    const { stack, cluster, keysByNode } = await fresh();
    await stack.up(key());
    for (const node of cluster) node.sshKeys = [];
    expect(await stack.refresh()).toEqual({ key: ["key"] });
    await stack.up(key());
    expect(keysByNode()).toEqual([[KEY], [KEY], [KEY]]);
  });

  test("a refused password is sent once, however many resources use it", async () => {
    const { sandbox, stack } = await fresh();
    const keys = Array.from({ length: 12 }, (_, i) => [`key${i}`, key(sshKey(i)).key]);
    const program = { ...Object.fromEntries(keys), ...run() };
    const error = await stack.up(program, { env: { CHARTER_MANAGE_PASSWORD: "hush-wrong" } }).catch((error) => error);
    expect(error.errors).toHaveLength(13);
    expect(error.message).toContain("CHARTER_MANAGE_PASSWORD");
    expect(error.message).not.toContain("hush-wrong");
    expect(sandbox.requests.map(({ status }) => status)).toEqual([401]);
  });

  const privateKey = generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" }).toString();
  test.each([
    ["a private key", privateKey, /is a private key/],
    ["a public key followed by a private one", `${KEY}\n${privateKey}`, /is a private key/],
    ["junk", "hush-junk", /must be one whole public key/],
    ["a key that is cut short", KEY.slice(0, -8), /must be one whole public key/],
    ["a body of another type", KEY.replace("ssh-ed25519", "ssh-rsa"), /must be one whole public key/],
    ["two keys", `${KEY}\n${sshKey(2)}`, /must be one whole public key/],
  ])("%s fails at preview and is not echoed", async (_, text, message) => {
    const { sandbox, stack } = await fresh();
    const error = await stack.preview(key(text)).catch((error) => error);
    expect(error.message).toMatch(message);
    for (const word of text.match(/[\w+/-]{9,}/g)!) expect(error.message).not.toContain(word);
    expect(sandbox.requests).toEqual([]);
  });

  test("keys are listed by fingerprint", async () => {
    const { sandbox, stack } = await fresh();
    await stack.up(key());
    const scope = { org: "acme", kinds: [kindNamed("ManageSshKey")], repositories: [] };
    expect((await takeInventory(sessionOn(sandbox), scope)).items).toMatchObject([
      { values: { key: KEY }, label: expect.stringMatching(/^ManageSshKey "SHA256:[\w+/]{43}"$/) },
    ]);
  });
});

describe("ManageConfigRun", () => {
  test("waits through a restart of the services", async () => {
    const { sandbox, stack, server } = await fresh();
    server.runMs = 600_000;
    sandbox.faults.add({ kind: "drop", method: "GET", times: 6 }, { kind: "html", method: "GET", times: 6 });
    await stack.up(run());
    expect(server.runs).toMatchObject([{ id: stack.outputs("run").runId }]);
    expect(sandbox.clock.now()).toBeGreaterThanOrEqual(server.runs[0]!.endsAt);
  });

  test.each(["create", "update"])("a node that fails a %s is named, and the next up starts anew", async (step) => {
    const { sandbox, stack, cluster } = await fresh();
    if (step === "update") await stack.up(run(0));
    cluster[1]!.failure = "bad certificate";
    await expect(stack.up(run())).rejects.toThrow(/failed on node-2 \(bad certificate\)\./);
    delete cluster[1]!.failure;
    sandbox.clearLog();
    await stack.up(run(), { refresh: true });
    expect(takeWrites(sandbox)).toEqual([`POST ${APPLY}`]);
    expect(await stack.up(run())).toEqual({ run: "same" });
  });

  test("a node's failure counts although the run as a whole reports success", async () => {
    const { sandbox, stack } = await fresh();
    const body = { running: false, successful: true, nodes: [{ hostname: "db", running: false, successful: false }] };
    sandbox.faults.add({ kind: "status", status: 200, method: "GET", path: APPLY, body });
    await expect(stack.up(run())).rejects.toThrow(/failed on db/);
  });

  test("a start whose answer is lost is not repeated", async () => {
    const { sandbox, stack, server } = await fresh();
    sandbox.faults.add({ kind: "drop", when: "after", method: "POST" });
    await stack.up(run());
    expect(server.runs).toHaveLength(1);
  });

  test("after a wait that ran out, the next up sees the same run through", async () => {
    const { stack, server } = await fresh();
    server.runMs = 300_000;
    await expect(stack.up(run(), { env: { CHARTER_MAX_WAIT: "20" } })).rejects.toThrow(/gave up waiting/);
    await stack.up(run());
    expect(server.runs).toHaveLength(1);
  });

  test("two runs do not overlap", async () => {
    const { stack, server } = await fresh();
    server.runMs = 60_000;
    await stack.up({ ...run(), second: run(2).run! });
    expect(server.runs[1]!.startedAt).toBeGreaterThanOrEqual(server.runs[0]!.endsAt);
  });
});

test.each([key(), run()])("a server without the management API says so", async (program) => {
  const { sandbox, stack } = await fresh({ edition: "cloud" });
  const env = { CHARTER_MANAGE_URL: sandbox.manageUrl };
  await expect(stack.up(program, { env })).rejects.toThrow(/only on GitHub Enterprise Server/);
  await expect(stack.up(program, { env: { CHARTER_MANAGE_URL: undefined } })).rejects.toThrow(/CHARTER_MANAGE_URL/);
});
