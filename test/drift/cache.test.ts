import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DiskCache } from "../../gitops/cache";
import type { Sandbox } from "../../sandbox";
import { filesUnder } from "../../scripts/files";
import { outside } from "../support/sandbox";
import type { Program, Stack } from "../support/stack";
import { ciphertext, deployed, gist, quotaUsed, scan, scanStates, scratchFolder, VARIABLES } from "./support";

const PROGRAM: Program = {
  region: ["OrgVariable", { name: "REGION", value: "plain-region" }],
  key: ["OrgSecret", { name: "KEY", value: "hush-key" }],
  tier: ["RepoVariable", { repository: "web", name: "TIER", value: "gold" }],
};

function cachedScan(stack: Stack, folder: string, flags = {}, env = {}) {
  stack.sandbox.clearLog();
  return scan(stack, flags, { cache: new DiskCache(folder), env });
}

const paidFor = (sandbox: Sandbox) => sandbox.requests.filter(({ cost }) => cost > 0).map(({ path }) => path);
const many = (length: number, entry: (index: number) => [string, Program[string]]) =>
  Object.fromEntries(Array.from({ length }, (_, index) => entry(index)));

test("1,000 objects take at most 25 requests, and a second scan no quota", { timeout: 120_000 }, async () => {
  const { sandbox, stack } = await deployed({
    ...many(490, (i) => [`s${i}`, ["OrgSecret", { name: `S_${i}`, value: `hush-${i}` }]]),
    ...many(490, (i) => [`v${i}`, ["OrgVariable", { name: `V_${i}`, value: `value-${i}` }]]),
    ...many(20, (i) => [`h${i}`, ["OrgWebhook", { url: `https://ci.example.test/${i}`, secret: "hush-hook" }]]),
  });
  const folder = scratchFolder();
  expect(await cachedScan(stack, folder)).toMatchObject({ checked: 1000, findings: [], notChecked: [] });
  expect(sandbox.requests.length).toBeLessThanOrEqual(25);
  expect(quotaUsed(sandbox)).toBeGreaterThan(0);

  expect(await cachedScan(stack, folder)).toMatchObject({ checked: 1000, findings: [], notChecked: [] });
  expect(quotaUsed(sandbox)).toBe(0);

  await outside(sandbox, "PATCH", `${VARIABLES}/V_400`, { value: "by-hand" });
  expect(gist(await cachedScan(stack, folder))).toEqual(["changed v400 value"]);
  expect(quotaUsed(sandbox)).toBe(1);
});

test("requests grow with the repositories, not with the objects in them", async () => {
  const repository = (i: number) => `repo-${String((i % 20) + 1).padStart(4, "0")}`;
  const { sandbox, stack } = await deployed(
    many(200, (i) => [`v${i}`, ["RepoVariable", { repository: repository(i), name: `V_${i}`, value: "1" }]]),
    { repositories: 20 },
  );
  expect((await scan(stack)).checked).toBe(200);
  expect(sandbox.requests).toHaveLength(21);
});

test("the files are private, and show neither a reply nor the token", async () => {
  const { sandbox, stack } = await deployed(PROGRAM);
  const folder = join(scratchFolder(), "new");
  await cachedScan(stack, folder);
  expect(filesUnder(folder)).toHaveLength(sandbox.requests.length);
  expect(statSync(folder).mode & 0o077).toBe(0);
  for (const file of filesUnder(folder)) {
    expect(statSync(join(folder, file)).mode & 0o077).toBe(0);
    expect(file + readFileSync(join(folder, file), "latin1")).not.toMatch(/plain-region|REGION|acme|sandbox-token/);
  }
});

test("a listing with a secret field is never stored, and an earlier copy is removed", async () => {
  const { sandbox, stack } = await deployed(PROGRAM);
  const folder = scratchFolder();
  const flags = { unmanaged: true, kinds: ["OrgVariable", "OrgSecret"] };
  await cachedScan(stack, folder, flags);
  const before = filesUnder(folder);

  await stack.up({ ...PROGRAM, dsn: ["OrgVariable", { name: "DSN", value: "hush-dsn" }, { masked: ["value"] }] });
  for (let round = 0; round < 2; round++) {
    await cachedScan(stack, folder, flags);
    expect(paidFor(sandbox)).toEqual([VARIABLES]);
    expect(filesUnder(folder)).toHaveLength(before.length - 1);
  }
});

test("nothing is stored when ciphertext hides which listing has a secret", async () => {
  const { sandbox, stack } = await deployed({ ...PROGRAM, other: ["OrgVariable", { name: "HUSH", value: "1" }] });
  const state = stack.export();
  state.deployment.resources.find(({ outputs }: any) => outputs.name === "HUSH").outputs.name = ciphertext();
  const folder = scratchFolder();
  expect((await scanStates(sandbox, [state], {}, { cache: new DiskCache(folder) })).checked).toBe(3);
  expect(filesUnder(folder)).toEqual([]);
});

test.each<[string, (bytes: Buffer, other: Buffer) => Buffer]>([
  ["emptied", () => Buffer.alloc(0)],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length / 2)],
  ["off by a bit", (bytes) => Buffer.from(bytes.map((byte, index) => (index === 40 ? byte ^ 1 : byte)))],
  ["mixed up", (_, other) => other],
])("a cache whose files are %s costs quota once, and changes no result", async (_, damage) => {
  const { sandbox, stack } = await deployed(PROGRAM);
  await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: "by-hand" });
  const folder = scratchFolder();
  const report = await cachedScan(stack, folder);
  const cost = quotaUsed(sandbox);
  const files = filesUnder(folder).map((file) => join(folder, file));
  const contents = files.map((file) => readFileSync(file));
  files.forEach((file, index) => writeFileSync(file, damage(contents[index]!, contents.at(index - 1)!)));

  expect(await cachedScan(stack, folder)).toEqual(report);
  expect(quotaUsed(sandbox)).toBe(cost);
  expect(await cachedScan(stack, folder)).toEqual(report);
  expect(quotaUsed(sandbox)).toBe(0);
});

test("a cache that cannot be written is a note, and the scan goes on", async () => {
  const { stack } = await deployed(PROGRAM);
  const file = join(scratchFolder(), "file");
  writeFileSync(file, "mine");
  const report = await cachedScan(stack, file);
  expect(report).toMatchObject({ checked: 3, notChecked: [], notes: [expect.stringContaining("could not be cached")] });
  expect(readFileSync(file, "utf8")).toBe("mine");
});
