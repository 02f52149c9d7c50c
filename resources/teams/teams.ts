import { z } from "zod";
import { unless } from "../../api/errors";
import { gql } from "../../api/graphql";
import { path } from "../../api/path";
import type { NodeType } from "../../provider/batch";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { findOrganization } from "../../provider/organization";
import type { Referent, Referred } from "../../provider/referent";

const text = z.string().nullish();

export const teamReply = z.object({
  id: z.number(),
  name: z.string(),
  slug: z.string(),
  type: z.string().optional(),
  node_id: text,
  description: text,
  privacy: text,
  notification_setting: text,
  permission: text,
  ldap_dn: text,
  parent: z.object({ id: z.number(), slug: z.string() }).nullish(),
});
export type Team = z.output<typeof teamReply>;

export const teamRef = z.union(
  [z.string().regex(/^(?!\.\.?$)[^\p{C}]{1,255}$/u), z.int().positive()],
  "must be a team's name, slug or id",
);

export const teamPath = ({ org }: Context, slug: string): string => path`/orgs/${org}/teams/${slug}`;

export const teamList = defineCollection(teamReply, ({ org }) => ({
  path: path`/orgs/${org}/teams`,
  keyOf: ({ id }) => String(id),
  aliasOf: ({ slug }) => slug.toLowerCase(),
}));

const subjectOf: NodeType<Team>["subjectOf"] = ({ id, slug, node_id }) => ({ id, name: slug, nodeId: node_id });

export const TEAMS: NodeType<Team> = {
  name: gql`Team`,
  subjectOf,
  all: async (context) => (await teamList(context).all()).map(subjectOf),
};

/** GitHub's slug for a name, as far as it can be foretold. A name in another script keeps its letters here. */
export function slugOf(name: string): string {
  if (/^[a-z\d_]+(-[a-z\d_]+)*$/.test(name)) return name;
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return plain.replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || plain;
}

/** A former slug may lead to the renamed team, but it is free. */
export async function fetchTeam(slug: string, context: Context): Promise<Team | undefined> {
  const team = await context.api.find(teamPath(context, slug), teamReply);
  return team && [team.slug, team.name].some((name) => slugOf(name) === slugOf(slug)) ? team : undefined;
}

/** Without those that the enterprise manages. */
export async function ownTeams(context: Context): Promise<Team[]> {
  return (await teamList(context).all()).filter(({ type }) => type !== "enterprise");
}

/** A run that spares reads asks for the team itself. Only the listing can show that there is none. */
async function readAlone(ref: string | number, context: Context): Promise<Team | undefined> {
  if (!(await context.isAmongFew("teams", ref))) return undefined;
  const { api, org } = context;
  const orgId = typeof ref === "number" ? (await findOrganization(api, org))?.id : undefined;
  const address = typeof ref === "string" ? teamPath(context, ref) : orgId && path`/organizations/${orgId}/team/${ref}`;
  return address ? context.shared(address, () => unless([403], api.find(address, teamReply))) : undefined;
}

export async function teamById(id: number, context: Context): Promise<Team | undefined> {
  return (await readAlone(id, context)) ?? teamList(context).find(String(id));
}

export async function teamNamed(name: string, context: Context): Promise<Team | undefined> {
  const list = teamList(context);
  const isCalled = (team: Team): boolean => team.name.toLowerCase() === name.toLowerCase();
  const alone = await readAlone(slugOf(name), context);
  if (alone && (alone.slug.toLowerCase() === name.toLowerCase() || isCalled(alone))) return alone;
  const listed =
    (await list.seenByAlias(name.toLowerCase())) ??
    (await list.seen()).find(isCalled) ??
    (await list.seenByAlias(slugOf(name)));
  // Another provider may have made it since the listing.
  return listed ?? fetchTeam(slugOf(name), context);
}

/** A team as inputs refer to it: by its slug. */
export interface TeamReference extends Referred {
  team: Team;
}

export function referenceTo(team: Team): TeamReference {
  return { id: team.id, name: team.slug, team };
}

/** A slug follows the team's name, so it can pass to another team. */
export const teams: Referent<TeamReference> = {
  noun: "team",
  kind: "Team",
  namesake: "succeeds",
  canonical: slugOf,
  hint: "Check the name, and that the credential can see the team (members: read).",
  async find(ref, context) {
    const team = typeof ref === "number" ? await teamById(ref, context) : await teamNamed(ref, context);
    return team && referenceTo(team);
  },
};
