import type { CloneRead } from "../../provider/clone";
import { referencesIn } from "../../provider/references";
import { orgMembers } from "./org-members";
import { readRoster } from "./roster";

export const cloneReads: CloneRead[] = [
  {
    kinds: [orgMembers],
    async read(context, { declared }) {
      await readRoster(context);
      // The copy must know the accounts that the program would invite.
      const references = declared.flatMap(({ inputs }) => referencesIn(orgMembers, inputs));
      await Promise.all(references.map(({ referent, ref }) => context.refs(referent).find(ref)));
    },
  },
];
