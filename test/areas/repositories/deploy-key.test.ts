import { expect, test } from "vitest";
import { openSandbox, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";
import { publicKeyOf } from "./support";

const key = publicKeyOf("one");
const KEYS = "/repos/acme/api/keys";
const program = (inputs: Props = {}, deleteBeforeReplace = false): Program => ({
  it: ["DeployKey", { repository: "api", key: `${key} ci@example.test\n`, ...inputs }, { deleteBeforeReplace }],
});

async function deployed(inputs?: Props) {
  const sandbox = await openSandbox();
  const stack = new Stack(sandbox);
  await stack.up(program(inputs));
  sandbox.clearLog();
  return { sandbox, stack };
}

test("a comment and a newline are no difference, and a new key is read-only", async () => {
  const { sandbox, stack } = await deployed();
  expect(await served(sandbox, KEYS)).toMatchObject([{ key, read_only: true }]);
  expect(await stack.refresh()).toEqual({});
  expect(await stack.up(program({ key: `${key} another comment` }))).toEqual({ it: "same" });
});

test("a change deletes the key first, and keeps what is not declared", async () => {
  const { sandbox, stack } = await deployed({ title: "CI" });
  await stack.up(program({ readOnly: false }));
  expect(takeWrites(sandbox).map((write) => write.split(" ")[0])).toEqual(["DELETE", "POST"]);
  expect(await served(sandbox, KEYS)).toMatchObject([{ key, title: "CI", read_only: false }]);
});

test("a key moves to another repository only if it is deleted first", async () => {
  const { sandbox, stack } = await deployed();
  await expect(stack.up(program({ repository: "web" }))).rejects.toThrow("key is already in use");
  expect(await served(sandbox, KEYS)).toHaveLength(1);
  await stack.up(program({ repository: "web" }, true));
  expect(await served(sandbox, KEYS)).toEqual([]);
  expect(await served(sandbox, "/repos/acme/web/keys")).toMatchObject([{ key }]);
});

test("where deploy keys are off, a key is not deleted for a change that could not add it again", async () => {
  const { sandbox: before } = await deployed();
  const sandbox = await openSandbox({ snapshot: before.snapshot(), deployKeys: false });
  const stack = new Stack(sandbox);
  await expect(stack.up(program({ adopt: true, readOnly: false }))).rejects.toThrow("while deploy keys are off");
  expect(takeWrites(sandbox)).toEqual([]);
  await expect(stack.up(program({ key: publicKeyOf("two") }))).rejects.toThrow("has turned deploy keys off");
});

test("taking an input out of the program does not delete the key", async () => {
  const { sandbox, stack } = await deployed({ title: "CI", readOnly: false });
  await stack.up(program());
  expect(takeWrites(sandbox)).toEqual([]);
});

test.each([502, 422])("a key that could push still can, when adding it again first fails with %i", async (status) => {
  const { sandbox, stack } = await deployed({ title: "CI", readOnly: false });
  await stack.up(program({ title: "CI" }));
  sandbox.faults.add({ kind: "status", status, method: "POST", path: KEYS });
  if (status === 422) await expect(stack.up(program({ title: "CD" }))).rejects.toThrow("422");
  await stack.up(program({ title: "CD" }));
  expect(await served(sandbox, KEYS)).toMatchObject([{ key, title: "CD", read_only: false }]);
});

test("a plan foresees that a key cannot be in two repositories", async () => {
  const { stack } = await deployed();
  const reasons = async (planned: Program) =>
    (await stack.forecast(planned)).flatMap(({ write }) => write?.doubt?.reason ?? []);
  const elsewhere = program({ repository: "web" });
  expect(await reasons(elsewhere)).toEqual([expect.stringContaining("deleteBeforeReplace")]);
  expect(await reasons({ ...program(), copy: elsewhere.it! })).toEqual([expect.stringContaining('"it" has it too')]);
  expect(await reasons(program({ repository: "web" }, true))).toEqual([]);
  expect(await reasons(program({ key: publicKeyOf("two") }))).toEqual([]);
  expect(await reasons({ renamed: program({ adopt: true }).it! })).toEqual([]);
});

test("a key that is hidden from the credential is left alone, and the error says that it may be", async () => {
  const sandbox = await openSandbox({ switches: ["deployKeysHiddenFromOthers"] });
  const token = sandbox.addToken({ token: "theirs", sort: "installation" });
  const request = { method: "POST", headers: { authorization: `token ${token}` }, body: JSON.stringify({ key }) };
  expect((await fetch(sandbox.url + KEYS, request)).status).toBe(201);
  await expect(new Stack(sandbox).up(program({ adopt: true }))).rejects.toThrow("hidden from this credential");
  expect(await served(sandbox, KEYS)).toMatchObject([{ key, read_only: false }]);
});

test("a private key is refused without being quoted", async () => {
  const stack = new Stack(await openSandbox());
  const preview = stack.preview(program({ key: "-----BEGIN OPENSSH PRIVATE KEY-----\nhush" }));
  await expect(preview).rejects.toThrow(/is a private key(?!.*hush)/s);
});
