import { z } from "zod";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Reply } from "../../api/request";
import { byName, setKind, type LiveEntry } from "../../provider/builders/set";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";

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

const pathOf = ({ repository }: Context, name: string): string => repository.path + path`/labels/${name}`;

function entryOf({ name, color, description }: z.output<typeof labelReply>): LiveEntry<Label> {
  return { input: "labels", name, value: { color: color.toLowerCase(), description: description ?? "" } };
}

async function record(reply: Reply, context: Context): Promise<LiveEntry<Label>> {
  const written = parseReply(reply, labelReply);
  await labels(context).record(written);
  return entryOf(written);
}

export const repoLabels = setKind({
  name: "RepoLabels",
  description: "The labels of a repository.\n\nRemoving a label takes it off every issue and pull request.",
  scope: "repository",
  inputs: { labels: field(z.record(labelName, label), 'The labels by name: `{ bug: { color: "d73a4a" } }`.') },
  access: () => ({ permissions: ["issues"], scope: "repo" }),
  entries: { labels: byName<Label>() },
  caseless: true,

  list: async (context) => (await labels(context).all()).map(entryOf),
  add: async ({ name, value }, context) =>
    record(await context.api.post(`${context.repository.path}/labels`, { name, ...value }), context),
  async change({ name, value }, live, context) {
    const reply = await context.api.patch(pathOf(context, live.name), { new_name: name, ...value });
    await labels(context).forget(live.name.toLowerCase());
    return record(reply, context);
  },
  async remove({ name }, context) {
    await context.api.delete(pathOf(context, name));
    await labels(context).forget(name.toLowerCase());
  },
});
