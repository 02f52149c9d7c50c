import { unless } from "../../api/errors";
import type { CloneRead } from "../../provider/clone";
import { repository } from "../repositories/repository";
import { definitionsIfShown } from "./at-creation";
import { orgProperty } from "./org-property";
import { sharedValues } from "./values";

export const cloneReads: CloneRead[] = [
  // A change of a definition depends on the values that repositories have.
  { kinds: [orgProperty], read: (context) => sharedValues(context) },
  // A repository that a rehearsal creates may be given values.
  {
    kinds: [repository],
    read: async (context, { declared }) =>
      declared.length > 0 && (await definitionsIfShown(context)) && unless([403, 404], sharedValues(context)),
  },
];
