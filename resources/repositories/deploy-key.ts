import { z } from "zod";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Observed } from "../../provider/kind";
import { parsePublicKey, publicKey } from "../instance/public-key";

/** GitHub stores a key without its comment. */
const bare = (key: string): string => parsePublicKey(key)?.bare ?? key;

const inputs = {
  key: field(publicKey, "The public key, as its `.pub` file has it.", { identity: "fixed", canonical: bare }),
  title: field(z.string().min(1).optional(), "A name for the key."),
  readOnly: field(z.boolean().optional(), "`false` lets the key push. A new key is read-only when this is left out."),
};
type Inputs = InputsOf<typeof inputs>;

const keyReply = z.object({
  id: z.number(),
  key: z.string(),
  title: z.string().nullish(),
  read_only: z.boolean(),
  enabled: z.boolean().default(true),
});
type Key = z.output<typeof keyReply>;
const keys = defineCollection(keyReply, ({ repository }) => ({
  path: `${repository.path}/keys`,
  keyOf: ({ key }) => bare(key),
}));

function observe(facts: Key): Observed<Inputs, Key> {
  const { key, title, read_only } = facts;
  return { values: { key, title: title === "" ? null : title, readOnly: read_only }, facts };
}

async function create({ key, title, readOnly = true }: Inputs, context: Context): Promise<void> {
  const reply = await context.api.post(`${context.repository.path}/keys`, {
    key: bare(key),
    title,
    read_only: readOnly,
  });
  const created = parseReply(reply, keyReply);
  await keys(context).record(created);
  context.confirm(observe(created).values);
}

async function remove({ key }: Inputs, { facts }: Observed<Inputs, Key>, context: Context): Promise<void> {
  await context.api.delete(context.repository.path + path`/keys/${facts?.id ?? ""}`);
  await keys(context).forget(bare(key));
}

export const deployKey = defineKind({
  name: "DeployKey",
  description:
    "An SSH key with access to one repository.\n\nGitHub cannot edit a key, so a change deletes it and adds it again. " +
    "A key can be in use only once: to move it to another repository, set the option `deleteBeforeReplace`.",
  scope: "repository",
  inputs,
  access: () => ({ permissions: ["administration"], scope: "repo" }),
  label: ({ key }) => parsePublicKey(key)?.fingerprint ?? "",
  guard: {
    fields: ["title", "readOnly"],
    refuse: (_inputs, { changed, live }) =>
      changed.size > 0 &&
      live.facts?.enabled === false && { field: "key", reason: "cannot be added again while deploy keys are off." },
  },

  async find({ key }, context) {
    const found = await keys(context).find(bare(key));
    return found && observe(found);
  },
  list: async (context) => (await keys(context).all()).map(observe),
  create,
  async update(declared, { live }, context) {
    const { title = live.values.title ?? undefined, readOnly = live.values.readOnly ?? undefined } = declared;
    await remove(declared, live, context);
    await create({ ...declared, title, readOnly }, context);
  },
  remove,
});
