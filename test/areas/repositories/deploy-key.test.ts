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

test("a private key is refused without being quoted", async () => {
  const stack = new Stack(await openSandbox());
  const preview = stack.preview(program({ key: "-----BEGIN OPENSSH PRIVATE KEY-----\nhush" }));
  await expect(preview).rejects.toThrow(/is a private key(?!.*hush)/s);
});
