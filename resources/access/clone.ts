import { unless } from "../../api/errors";
import type { CloneRead } from "../../provider/clone";
import { referencesIn } from "../../provider/references";
import { readRoster } from "../members/roster";
import { teamList } from "../teams/teams";
import { repoAccess } from "./repo-access";
import { orgWideRoles } from "./team-grants";

export const cloneReads: CloneRead[] = [
  // A rehearsal must know the teams, users and roles of a program's grants, who is a member, and which teams must stay.
  {
    kinds: [repoAccess],
    async read(context, { listed, declared }) {
      const grants = [...listed.map(({ values }) => values), ...declared.map(({ inputs }) => inputs)];
      const references = grants.flatMap((inputs) => referencesIn(repoAccess, inputs));
      await teamList(context).all();
      await Promise.all(references.map(({ referent, ref }) => context.refs(referent).find(ref)));
      if (declared.length > 0) await Promise.all([orgWideRoles(context), unless([403], readRoster(context))]);
    },
  },
];
