import { z } from "zod";
import { path } from "../../api/path";
import type { Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { sameName } from "../../provider/location";

const teamReply = z.object({ id: z.number(), slug: z.string(), type: z.string().optional() });
export type Team = z.output<typeof teamReply>;

export const teamPath = ({ org }: Context, slug: string): string => path`/orgs/${org}/teams/${slug}`;

export function teams(context: Context): Collection<Team> {
  return context.collection({
    path: path`/orgs/${context.org}/teams`,
    schema: teamReply,
    keyOf: ({ slug }) => slug.toLowerCase(),
    itemPath: (slug) => teamPath(context, slug),
  });
}

/** The id that the input `team` stood for, as long as the program spells it as it did then. */
export function rememberedTeam(slug: string, { memo, asDeclared }: Context): number | undefined {
  const before = asDeclared?.team;
  return typeof memo.teamId === "number" && typeof before === "string" && sameName(before, slug)
    ? memo.teamId
    : undefined;
}

/** The team that the input `team` means. A slug follows the team's name, so it can pass to another team. */
export async function findTeam(slug: string, context: Context): Promise<Team | undefined> {
  const id = rememberedTeam(slug, context);
  const listed = id === undefined ? await teams(context).seen() : await teams(context).all();
  const isMeant = (team: Team): boolean => (id === undefined ? sameName(team.slug, slug) : team.id === id);
  // Another provider may have made it since the listing.
  const team = listed.find(isMeant) ?? (await teams(context).fetch(slug));
  return team && isMeant(team) ? team : undefined;
}
