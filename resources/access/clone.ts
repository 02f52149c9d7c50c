import type { CloneRead } from "../../provider/clone";
import { byRole } from "../../provider/builders/set";
import { userRef, users } from "../members/users";
import { teamList } from "../teams/teams";
import { repoAccess } from "./repo-access";

export const cloneReads: CloneRead[] = [
  // A rehearsal must know the teams and users that a program is about to give access to.
  {
    kinds: [repoAccess],
    async read(context, { declared }) {
      const named = declared.flatMap(({ inputs }) => byRole.read(inputs.users));
      const known = named.filter(({ name }) => userRef.safeParse(name).success);
      await Promise.all([teamList(context).all(), ...known.map(({ name }) => context.refs(users).find(name))]);
    },
  },
];
