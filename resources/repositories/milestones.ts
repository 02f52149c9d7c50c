import { z } from "zod";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import { byName, setKind, type Entry, type LiveEntry } from "../../provider/builders/set";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";

const title = z.string().regex(/^(?!\s)\P{Cc}{1,255}(?<!\s)$/u, "must be a milestone's title, of 1 to 255 characters");
const day = z
  .string()
  .refine((text) => text === "" || z.iso.date().safeParse(text).success, "must be a date such as 2030-06-30");
const milestone = z.strictObject({
  description: field(z.string().optional(), "An empty one clears it."),
  state: field(z.enum(["open", "closed"]).optional(), "Leave it out to let people close the milestone."),
  dueOn: field(day.optional(), "The day on which it is due, such as `2030-06-30`. An empty one clears it."),
  formerNames: field(z.array(title).optional(), "A milestone with such a title is renamed, and keeps its issues."),
});
type Milestone = Omit<z.output<typeof milestone>, "formerNames">;

const milestoneReply = z.object({
  number: z.number(),
  title: z.string(),
  state: z.enum(["open", "closed"]),
  description: z.string().nullish(),
  due_on: z.string().nullish(),
});
const milestones = defineCollection(milestoneReply, ({ repository }) => ({
  path: `${repository.path}/milestones`,
  query: { state: "all" },
  keyOf: ({ number }) => String(number),
}));

type Live = LiveEntry<Milestone> & { number: number };

const pathOf = ({ repository }: Context, { number }: Live): string => repository.path + path`/milestones/${number}`;

function entryOf({ number, title, state, description, due_on }: z.output<typeof milestoneReply>): Live {
  const value = { description: description ?? "", state, dueOn: due_on?.slice(0, "YYYY-MM-DD".length) ?? "" };
  return { input: "milestones", name: title, value, number };
}

/** GitHub keeps only the day that a time falls on in California, where midnight UTC is the day before. */
function bodyOf({ name, value: { dueOn, ...rest } }: Entry<Milestone>): object {
  return { title: name, ...rest, ...(dueOn && { due_on: `${dueOn}T12:00:00Z` }) };
}

export const repoMilestones = setKind({
  name: "RepoMilestones",
  description:
    "The milestones of a repository, open and closed.\n\n" +
    "Removing a milestone takes it off every issue and pull request. To keep that history, close it and leave it listed.",
  scope: "repository",
  inputs: {
    milestones: field(z.record(title, milestone), 'The milestones by title: `{ v1: { dueOn: "2030-06-30" } }`.'),
  },
  access: () => ({ permissions: ["issues"], scope: "repo" }),
  entries: { milestones: byName<Milestone>() },
  caseless: true,

  async list(context, declared) {
    const all = (await milestones(context).all()).map(entryOf);
    // The server may allow titles that differ only in case. The last of those counts, so that is the listed one.
    const listed = new Set(
      [context.asDeclared?.milestones, declared.milestones].flatMap((each) => Object.keys(each ?? {})),
    );
    return all.sort((a, b) => Number(listed.has(a.name)) - Number(listed.has(b.name)));
  },
  add: async (entry, context) => entryOf(await milestones(context).create(bodyOf(entry))),
  async change(entry, live, context) {
    const body = { ...bodyOf(entry), ...(entry.value.dueOn === "" && live.value.dueOn !== "" && { due_on: null }) };
    const written = parseReply(await context.api.patch(pathOf(context, live), body), milestoneReply);
    await milestones(context).record(written);
    return entryOf(written);
  },
  async remove(live, context) {
    await context.api.delete(pathOf(context, live));
    await milestones(context).forget(String(live.number));
  },
});
