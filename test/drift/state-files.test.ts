import { truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CharterError } from "../../api/errors";
import { loadStacks, parseStack } from "../../gitops/stacks";
import { MAX_STATE_BYTES } from "../../gitops/stacks/file";
import { reveal } from "../../gitops/stacks/secrets";
import { ciphertext, plaintext, scratchFolder } from "./support";

const TYPE = "pulumi-nodejs:dynamic/charter:OrgVariable";
const URN = `urn:pulumi:dev::test::${TYPE}::region::eu`;
const OUTPUTS = {
  name: "REGION",
  value: "Zürich 🏔",
  org: "acme",
  __charter: { format: 1, server: "http://127.0.0.1" },
};
const SEEDED = { seed: 5, numRuns: 300 };

const stateOf = (...resources: unknown[]) => JSON.stringify({ version: 3, deployment: { resources } }, undefined, 2);
const variable = (outputs: object = {}) => ({ urn: URN, type: TYPE, outputs: { ...OUTPUTS, ...outputs } });
const STATE = stateOf(variable());

function fileWith(content: string | Buffer) {
  const file = join(scratchFolder(), "state.json");
  writeFileSync(file, content);
  return file;
}
const load = (content: string | Buffer) => loadStacks({ stateFiles: [fileWith(content)] });

test.each<[string, string | Buffer]>([
  ["UTF-8", STATE],
  ["a BOM and CRLF", `\ufeff${STATE}\n`.replaceAll("\n", "\r\n")],
  ["UTF-16", Buffer.from(`\ufeff${STATE}`, "utf16le")],
  ["UTF-16 without a BOM", Buffer.from(STATE, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${STATE}`, "utf16le").swap16()],
])("a state in %s is read", async (_, content) => {
  expect(await load(content)).toMatchObject([
    { name: "test/dev", resources: [{ name: "region::eu", state: { inputs: { value: OUTPUTS.value } } }] },
  ]);
});

test.each([
  ["", "it is empty"],
  ["name: test", "it is not JSON"],
  ['{ "name": "a package" }', "it has no version or no deployment"],
  ['{\n"value": hush-secret }', "its JSON is damaged"],
  [stateOf({ name: "x" }), "its resources lack a URN or a type"],
  [stateOf({ urn: URN, type: "aws:s3:Bucket" }), "holds no resource of pulumi-charter"],
  [STATE.replace('"version": 3', '"version": 9'), "Upgrade pulumi-charter"],
])("a bad file is refused with its cause, and is not quoted: %#", async (content, cause) => {
  const error = await load(content).catch((error) => error);
  expect(error).toBeInstanceOf(CharterError);
  expect(error.message).toContain(cause);
  expect(error.message).not.toContain("hush");
});

test("a file past the limit, a folder and a missing file are refused", async () => {
  const file = fileWith("");
  truncateSync(file, MAX_STATE_BYTES + 1);
  await expect(loadStacks({ stateFiles: [file] })).rejects.toThrow("larger than the limit of 256 MB");
  await expect(loadStacks({ stateFiles: [scratchFolder()] })).rejects.toThrow("it is a folder");
  await expect(loadStacks({ stateFiles: [`${file}.gone`] })).rejects.toThrow("there is no such file");
});

test("a state that ends anywhere is called cut short", async () => {
  const state = stateOf(variable({ adopt: true, other: [null, -1.5e-7, '\u001b\\"'] }));
  for (let length = 1; length < state.length; length++) {
    const cut = state.slice(0, length);
    await expect(parseStack(cut, "state.json"), cut).rejects.toThrow("is cut short");
  }
});

test("a resource with any value in any place is read, or listed as unreadable", async () => {
  const places = ["name", "value", "org", "connection", "drifted", "__charter", "__masked", "__ignored"];
  const records = ["server", "id", "memo", "declared", "pending"];
  const anyOf = (keys: string[]) =>
    fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 }), { maxKeys: 2 });
  await fc.assert(
    fc.asyncProperty(anyOf(places), anyOf(records), async (outputs, record) => {
      const damaged = variable({ __charter: { ...OUTPUTS.__charter, ...record }, ...outputs });
      const { resources, unreadable } = await parseStack(stateOf(damaged), "state.json");
      expect(resources.length + unreadable.length).toBe(1);
      for (const { state } of resources) {
        expect(state.location.server).toBeTypeOf("string");
        for (const names of [state.drifted, state.records.pending ?? [], state.options.__ignored ?? []]) {
          expect(names.every((name) => typeof name === "string")).toBe(true);
        }
      }
    }),
    SEEDED,
  );
});

test("a secret at any depth marks its key, and ciphertext never passes for a value", () => {
  const wrappers = fc.array(
    fc.constantFrom<(inner: unknown) => unknown>(
      (inner) => [1, inner],
      (inner) => ({ inner }),
    ),
    { maxLength: 4 },
  );
  fc.assert(
    fc.property(wrappers, fc.string(), (layers, text) => {
      const nest = (core: unknown) => layers.reduce((inner, wrap) => wrap(inner), core);
      expect(reveal({ plain: nest(text), open: nest(plaintext(text)), shut: nest(ciphertext()) })).toEqual({
        values: { plain: nest(text), open: nest(text) },
        secret: ["open", "shut"],
        undecrypted: ["shut"],
      });
    }),
    SEEDED,
  );
});
