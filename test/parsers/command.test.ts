import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { optionFor, valueOf } from "../../cli/calls/flags";
import { ignoring } from "../../gitops/ignore";
import { parsePreview } from "../../gitops/plan/preview";
import { readList, saveList } from "../../gitops/prune/list";
import { nameOf, stackNameIn } from "../../gitops/stacks/resource";
import type { Item } from "../../provider/inventory";
import { kindNamed } from "../../resources";
import { formatSnapshot, openState, parseSnapshot, SnapshotError } from "../../sandbox/snapshot";
import { scratchFolder } from "../drift/support";
import { anyText, damaged, holds, outcomeOf, saving, textOf } from "./support";

function flagValue(schema: z.ZodType, ...uses: string[]) {
  const { parseArg } = optionFor({ name: "it", schema });
  return uses.reduce<unknown>((earlier, text) => parseArg!(text, earlier), undefined);
}

const groupNamed = (name: string) =>
  ({
    kind: kindNamed("RunnerGroup"),
    inputs: { name },
    variant: {},
    label: "a group",
    location: { org: "acme" },
    names: [name],
  }) as Item;

test("a flag that takes a name or an id loses no character of either", () =>
  holds(
    fc.property(fc.oneof(anyText(), textOf("0019", { maxLength: 22 }), textOf("01-.ex ")), (text) => {
      expect(String(flagValue(z.union([z.string(), z.int()]), text))).toBe(text);
      expect(flagValue(z.string(), text)).toBe(text);
    }),
  ));

test("a list is the same with commas as with repeats", () =>
  holds(
    fc.property(fc.array(fc.integer(), { minLength: 1 }), (numbers) => {
      expect(flagValue(z.array(z.int()), `${numbers.join(" , ")},`)).toEqual(numbers);
      expect(flagValue(z.array(z.int()), ...numbers.map(String))).toEqual(numbers);
    }),
  ));

test("JSON is the same in a flag as in a file, however that was saved", async () => {
  const file = join(scratchFolder(), "value.json");
  await holds(
    fc.asyncProperty(fc.json(), saving, async (json, save) => {
      writeFileSync(file, save(`${json}\r\n`));
      for (const text of [json, `@${file}`])
        expect(await valueOf(flagValue(z.object({}), text))).toEqual(JSON.parse(json));
    }),
    100,
  );
});

test("--ignore can name any object, and a pattern that it cannot read is refused", () =>
  holds(
    fc.property(fc.oneof(anyText({ minLength: 1 }), textOf("a:/*", { minLength: 1 })), (name) => {
      // After a colon, these slashes make the pattern a URL.
      fc.pre(!name.startsWith("//"));
      const group = groupNamed(name);
      expect(ignoring([`RunnerGroup:${name}`])(group)).toBe(true);
      expect(ignoring([`*:${name}`])(group)).toBe(true);
      expect(ignoring([`OrgSecret:${name}`])(group)).toBe(false);
      const { value, error } = outcomeOf(() => ignoring([name]), CharterError);
      if (error) expect(error.message).toContain("`ignore`");
      else if (!name.includes(":")) expect(value!(group)).toBe(true);
    }),
    1000,
  ));

test("a URN gives back any name", () =>
  holds(
    fc.property(textOf("a:$/\n"), (name) => {
      const urn = `urn:pulumi:dev::infra::charter:index:Parent$pulumi-nodejs:dynamic/charter:OrgSecret::${name}`;
      expect([stackNameIn(urn), nameOf(urn)]).toEqual(["infra/dev", name]);
    }),
  ));

test("a prune list is the same however it was saved, and refused when it is cut short", async () => {
  const file = join(scratchFolder(), "list.json");
  const origin = { server: "http://127.0.0.1", org: "acme", stacks: ["infra/dev"] };
  await holds(
    fc.asyncProperty(fc.array(anyText({ minLength: 1 })), saving, fc.nat(), async (names, save, cut) => {
      saveList(file, origin, names.map(groupNamed));
      const [text, list] = [readFileSync(file, "utf8"), await readList(file)];
      expect(new Set(list.objects.map(({ fingerprint }) => fingerprint)).size).toBe(new Set(names).size);
      writeFileSync(file, save(text.replaceAll("\n", "\r\n")));
      expect(await readList(file)).toEqual({ ...list, ...origin });
      writeFileSync(file, text.slice(0, cut % text.trimEnd().length));
      await expect(readList(file)).rejects.toThrow("Nothing was deleted");
    }),
    100,
  );
});

test("a preview is found after any notice, and one that is cut short is never an empty plan", () => {
  const step = { op: "delete", urn: "urn", replaceReasons: [] };
  const [shown, plan] = [{ steps: [step] }, { resourcePlans: {} }].map((part) => JSON.stringify(part, null, 2));
  holds(
    fc.property(anyText(), fc.nat(shown!.length - 1), (notice, length) => {
      const before = `warning: ${notice.replace(/[\n\r\u2028\u2029]/g, " ")}\n`;
      expect(parsePreview(before + shown, plan!).shown).toEqual([step]);
      expect(() => parsePreview(before + shown!.slice(0, length), plan!)).toThrow("cannot be understood");
    }),
  );
});

test("a damaged snapshot is refused, unless all that it holds is intact", () => {
  const text = formatSnapshot(openState().snapshot());
  const { slices } = parseSnapshot(text);
  holds(
    fc.property(damaged(text), (broken) => {
      const { value } = outcomeOf(() => parseSnapshot(broken), SnapshotError);
      if (value && broken.includes('"sha256"')) expect(value.slices).toEqual(slices);
    }),
  );
});
