import { z } from "zod";
import { path } from "../../api/path";
import { recreatedOnChange } from "../../provider/builders/recreate";
import { defineCollection } from "../../provider/collection";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Observed } from "../../provider/kind";
import { bareKey, fingerprintOf, publicKey } from "../instance/public-key";

const inputs = {
  key: field(publicKey, "The public key, as its `.pub` file has it.", { identity: "fixed", canonical: bareKey }),
  title: field(z.string().min(1).optional(), "A name for the key."),
  readOnly: field(z.boolean().optional(), "`false` lets the key push. A new key is read-only when this is left out."),
};
type Inputs = InputsOf<typeof inputs>;

const flags = { read_only: z.boolean(), enabled: z.boolean().default(true) };
const keyReply = z.object({ id: z.number(), key: z.string(), title: z.string().nullish(), ...flags });
type Key = z.output<typeof keyReply>;
const keys = defineCollection(keyReply, ({ repository }) => ({
  path: `${repository.path}/keys`,
  keyOf: ({ key }) => bareKey(key),
}));

function observe(facts: Key): Observed<Inputs, Key> {
  const { key, title, read_only } = facts;
  return { values: { key, title: title === "" ? null : title, readOnly: read_only }, facts };
}

export const deployKey = defineKind({
  name: "DeployKey",
  description:
    "An SSH key with access to one repository.\n\nGitHub cannot edit a key, so a change deletes it and adds it again. " +
    "A key can be in use only once: to move it to another repository, set the option `deleteBeforeReplace`.\n\n" +
    "Use one credential for a stack's keys. GitHub deletes a key with the personal or OAuth token that added it, and " +
    "may hide it from other tokens. A hidden key looks deleted: drift reports it as missing, and a delete leaves it working.",
  scope: "repository",
  inputs,
  access: () => ({ permissions: ["administration"], scope: "repo" }),
  label: ({ key }) => fingerprintOf(key) ?? "",
  uniqueKey: ({ key }) => fingerprintOf(key),
  guard: {
    fields: ["title", "readOnly"],
    refuse: (_inputs, { changed, live }) =>
      changed.size > 0 &&
      live.facts?.enabled === false && { field: "key", reason: "cannot be added again while deploy keys are off." },
  },

  async find({ key }, context) {
    const found = await keys(context).find(bareKey(key));
    return found && observe(found);
  },
  list: async (context) => (await keys(context).all()).map(observe),
  ...recreatedOnChange<Inputs, Key>({
    async create({ key, title, readOnly = true }, context) {
      const created = await keys(context).create({ key: bareKey(key), title, read_only: readOnly });
      context.confirm(observe(created).values);
    },
    async remove({ key }, { facts }, context) {
      await context.api.delete(context.repository.path + path`/keys/${facts?.id ?? ""}`);
      await keys(context).forget(bareKey(key));
    },
  }),
});
