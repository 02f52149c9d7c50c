import { unless } from "../../api/errors";
import type { CloneRead } from "../../provider/clone";
import { referencesIn } from "../../provider/references";
import { readRoster } from "../members/roster";
import { externalGroupLink } from "./external-group-link";
import { team } from "./team";
import { whyTeamsHidden } from "./team-lookup";
import { teamMembers } from "./team-members";
import { slugOf, teamList, teamPath } from "./teams";

export const cloneReads: CloneRead[] = [
  // The list of links skips the teams when the organization has no external groups.
  { label: "teams", scope: "org", access: { permissions: ["members"] }, read: (context) => teamList(context).all() },
  { kinds: [team], read: (context) => whyTeamsHidden(context) },
  {
    kinds: [teamMembers],
    async read(context, { declared }) {
      await Promise.all([readRoster(context), whyTeamsHidden(context)]);
      const references = declared.flatMap(({ inputs }) => referencesIn(teamMembers, inputs));
      await Promise.all(references.map(({ referent, ref }) => context.refs(referent).find(ref)));
    },
  },
  // A team with members of its own cannot be linked, and only a read of its link shows that.
  {
    kinds: [externalGroupLink],
    async read(context, { listed, declared }) {
      if (declared.length === 0) return;
      const unlinked = (await teamList(context).all()).filter(
        ({ id, name, slug }) =>
          declared.some(
            ({ inputs }) => inputs.team === id || [slug, slugOf(name)].includes(slugOf(String(inputs.team))),
          ) && !listed.some(({ values }) => values.team === slug),
      );
      const readLink = (slug: string): Promise<unknown> =>
        unless([400, 404, 422], context.api.request("GET", `${teamPath(context, slug)}/external-groups`));
      await Promise.all(unlinked.map(({ slug }) => readLink(slug)));
    },
  },
];
