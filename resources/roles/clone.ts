import { unless } from "../../api/errors";
import type { CloneRead } from "../../provider/clone";
import { referencesIn } from "../../provider/references";
import { readRoster } from "../members/roster";
import { orgRole } from "./org-role";
import { orgRoleAssignments } from "./org-role-assignments";
import { offeredPermissions } from "./permissions";
import { repoRole } from "./repo-role";

export const cloneReads: CloneRead[] = [
  // The copy must take the same permissions as the server.
  { kinds: [orgRole], read: (context) => unless([404], offeredPermissions("organization", context)) },
  { kinds: [orgRole, repoRole], read: (context) => unless([403, 404], offeredPermissions("repository", context)) },
  // It must also know those whom the program would give a role, and whether they are members.
  {
    kinds: [orgRoleAssignments],
    async read(context, { declared }) {
      const references = declared.flatMap(({ inputs }) => referencesIn(orgRoleAssignments, inputs));
      await Promise.all(references.map(({ referent, ref }) => context.refs(referent).find(ref)));
      if (declared.length > 0) await readRoster(context);
    },
  },
];
