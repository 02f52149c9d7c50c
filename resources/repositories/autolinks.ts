import { z } from "zod";
import { ApiError } from "../../api/errors";
import { path } from "../../api/path";
import { byName, setKind, type Entry, type LiveEntry } from "../../provider/builders/set";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";

const prefix = z
  .string()
  .regex(
    /^[\w.+=:/#-]+(?<!\d)$/,
    "must be a prefix of letters, digits and . - _ + = : / # that does not end in a digit",
  );
const autolink = z.strictObject({
  urlTemplate: field(
    z.string().refine((url) => url.includes("<num>"), "must contain <num>, which stands for the reference"),
    "The link, with `<num>` where the reference goes.",
  ),
  isAlphanumeric: field(z.boolean().default(true), "Whether a reference can have letters and `-` as well as digits."),
  formerNames: field(
    z.array(prefix).optional(),
    "An autolink with such a prefix is deleted before this one is added. Give it where one prefix starts with the other.",
  ),
});
type Autolink = Omit<z.output<typeof autolink>, "formerNames">;

const autolinkReply = z.object({
  id: z.number(),
  key_prefix: z.string(),
  url_template: z.string(),
  is_alphanumeric: z.boolean(),
});
const autolinks = defineCollection(autolinkReply, ({ repository }) => ({
  path: `${repository.path}/autolinks`,
  keyOf: ({ id }) => String(id),
}));

type Live = LiveEntry<Autolink> & { autolinkId: number };

function entryOf({ id, key_prefix, url_template, is_alphanumeric }: z.output<typeof autolinkReply>): Live {
  const value = { urlTemplate: url_template, isAlphanumeric: is_alphanumeric };
  return { input: "autolinks", name: key_prefix, value, autolinkId: id };
}

async function add({ name, value }: Entry<Autolink>, context: Context): Promise<Live> {
  const body = { key_prefix: name, url_template: value.urlTemplate, is_alphanumeric: value.isAlphanumeric };
  return entryOf(await autolinks(context).create(body));
}

async function remove({ autolinkId }: Live, context: Context): Promise<void> {
  await context.api.delete(context.repository.path + path`/autolinks/${autolinkId}`);
  await autolinks(context).forget(String(autolinkId));
}

/** An autolink cannot be edited, and its prefix cannot be in use twice. */
async function replace(entry: Entry<Autolink>, live: Live, context: Context): Promise<Live> {
  await remove(live, context);
  try {
    return await add(entry, context);
  } catch (error) {
    // Without a clear answer the new one may exist, and the step is tried again.
    if (error instanceof ApiError && error.unclear) throw error;
    await add(live, context).catch(() => {
      context.announce("warning: an autolink was deleted for this change, and is missing until an `up` adds it again.");
    });
    throw error;
  }
}

export const repoAutolinks = setKind({
  name: "RepoAutolinks",
  description:
    "The autolinks of a repository, which turn references such as `TICKET-123` into links.\n\n" +
    "GitHub cannot edit an autolink, so a change deletes it and adds it again. If the new one is refused, the old one " +
    "is put back. No prefix may start with another.",
  scope: "repository",
  inputs: {
    autolinks: field(
      z.record(prefix, autolink),
      'The autolinks by prefix: `{ "TICKET-": { urlTemplate: "https://example.com/<num>" } }`.',
    ),
  },
  access: () => ({ permissions: ["administration"], scope: "repo", plan: "team" }),
  entries: { autolinks: byName<Autolink>() },
  caseless: true,

  list: async (context) => (await autolinks(context).all()).map(entryOf),
  add,
  change: replace,
  remove,
});
