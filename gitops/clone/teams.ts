import { z } from "zod";
import { hasStatus, unless } from "../../api/errors";
import { path } from "../../api/path";
import { externalGroupLink } from "../../resources/teams/external-group-link";
import { sameName } from "../../sandbox/kit";
import { externalGroups } from "../../sandbox/routes/teams/external-groups";
import { teams, type Team } from "../../sandbox/routes/teams/teams";
import type { Owner, Part, Source } from "./source";

const teamReply = z.object({
  id: z.number(),
  name: z.string(),
  slug: z.string(),
  description: z.string().nullable().default(null),
  privacy: z.enum(["secret", "closed"]).catch("closed"),
  type: z.enum(["organization", "enterprise"]).catch("organization"),
});
const groupReply = z.object({ group_id: z.coerce.number(), group_name: z.string(), updated_at: z.string().optional() });

/** Such a team cannot be linked, which only a read of its link tells. People are not copied. */
async function noteOwnMembers(source: Source, owner: Owner, team: Team): Promise<void> {
  try {
    await unless([404, 422], source.get(owner.path + path`/teams/${team.slug}/external-groups`, z.unknown()));
  } catch (error) {
    if (!hasStatus(error, 400)) throw error;
    team.manualMembers = ["someone"];
  }
}

export const groupLinkPart: Part = {
  label: "teams and external groups",
  paths: ["/teams", "/external-groups", "/external-group"],
  async copy(source, owner) {
    const { world } = source;
    const orgId = owner.id;
    // An organization without an identity provider answers 400.
    const groups = await unless([400], source.list(`${owner.path}/external-groups`, groupReply, { key: "groups" }));
    for (const { group_id: id, group_name: name, updated_at = world.timestamp() } of groups ?? []) {
      world.state(externalGroups).push({ id, orgId, name, members: [], updated_at: updated_at.replace("+00:00", "Z") });
    }
    const links = (await externalGroupLink.list?.(source.context, {}, false)) ?? [];
    const groupIds = new Map(links.map(({ values, facts }) => [values.team, facts?.group.group_id]));
    const copies = (await source.list(`${owner.path}/teams`, teamReply)).map((team): Team => {
      return { ...team, orgId, manualMembers: [], groupId: groupIds.get(team.slug) ?? null, ...world.stamps() };
    });
    world.state(teams).push(...copies);
    const isDeclared = ({ slug }: Team): boolean =>
      owner.declared.some(({ inputs }) => sameName(slug, String(inputs.team)));
    const doubtful = copies.filter((team) => team.groupId === null && isDeclared(team));
    await Promise.all(doubtful.map((team) => noteOwnMembers(source, owner, team)));
  },
};
