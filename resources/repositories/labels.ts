import { z } from "zod";
import { gql } from "../../api/graphql";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import { allNodes, defineFragment, fromBatch, HAS_MORE, isReadable } from "../../provider/batch";
import { byName, setKind, type LiveEntry } from "../../provider/builders/set";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { REPOSITORIES } from "./node-type";
import { isUntouchedDefault } from "./default-labels";

const labelName = z
  .string()
  .regex(/^(?!\.\.?$)(?!\s)\P{Cc}{1,50}(?<!\s)$/u, "must be a label's name, of 1 to 50 characters");
const color = z.string().regex(/^[\da-f]{6}$/i, "must be six hexadecimal digits without #, such as d73a4a");
const label = z.strictObject({
  color: field(color.toLowerCase().optional(), "Six hexadecimal digits, without `#`."),
  description: field(z.string().max(100).optional(), "At most 100 characters. An empty one clears it."),
  formerNames: field(z.array(labelName).optional(), "A label with such a name is renamed, and stays on its issues."),
});
type Label = Omit<z.output<typeof label>, "formerNames">;

const labelReply = z.object({ name: z.string(), color: z.string(), description: z.string().nullish() });
const labels = defineCollection(labelReply, ({ repository }) => ({
  path: `${repository.path}/labels`,
  keyOf: ({ name }) => name.toLowerCase(),
}));

const LABELS_FRAGMENT = defineFragment({
  on: REPOSITORIES,
  fields: gql`labels(first: 100) { ${HAS_MORE} nodes { name color description } }`,
  reply: z.object({ labels: allNodes(labelReply) }),
});

async function labelsOf(context: Context): Promise<z.output<typeof labelReply>[]> {
  const read = (): Promise<z.output<typeof labelReply>[]> => labels(context).all();
  const batched = await fromBatch(context, LABELS_FRAGMENT, context.repository);
  return batched && (await isReadable(context, "labels", context.repository, read)) ? batched.labels : read();
}

const pathOf = ({ repository }: Context, name: string): string => repository.path + path`/labels/${name}`;

function entryOf({ name, color, description }: z.output<typeof labelReply>): LiveEntry<Label> {
  const value = { color: color.toLowerCase(), description: description ?? "" };
  return { input: "labels", name, value, builtIn: isUntouchedDefault(name, value) };
}

export const repoLabels = setKind({
  name: "RepoLabels",
  description:
    "The labels of a repository.\n\nRemoving a label takes it off every issue and pull request. " +
    "GitHub's nine default labels are not exported or reported as unmanaged until they are edited, but `exclusive` removes them.",
  scope: "repository",
  inputs: { labels: field(z.record(labelName, label), 'The labels by name: `{ bug: { color: "d73a4a" } }`.') },
  access: () => ({ permissions: ["issues"], scope: "repo" }),
  entries: { labels: byName<Label>() },
  caseless: true,

  list: async (context) => (await labelsOf(context)).map(entryOf),
  add: async ({ name, value }, context) => entryOf(await labels(context).create({ name, ...value })),
  async change({ name, value }, live, context) {
    const reply = await context.api.patch(pathOf(context, live.name), { new_name: name, ...value });
    await labels(context).forget(live.name.toLowerCase());
    const written = parseReply(reply, labelReply);
    await labels(context).record(written);
    return entryOf(written);
  },
  async remove({ name }, context) {
    await context.api.delete(pathOf(context, name));
    await labels(context).forget(name.toLowerCase());
  },
});
