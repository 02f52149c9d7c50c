import { unless } from "../../api/errors";
import type { CloneRead } from "../../provider/clone";
import { hasUnknown } from "../../provider/fingerprint";
import { referencesIn } from "../../provider/references";
import { fetchName } from "../contents/branches";
import { teamList } from "../teams/teams";
import { branchProtection } from "./branch-protection";
import { inputs, isWildcard } from "./inputs";
import { rulesOf } from "./read";

export const cloneReads: CloneRead[] = [
  // A rehearsal must know the actors and branches that a program is about to name.
  {
    kinds: [branchProtection],
    async read(context, { declared }) {
      const references = declared.flatMap((resource) => referencesIn(branchProtection, resource.inputs));
      const actors = references.filter(({ referent }) => !referent.checkedByKind);
      if (actors.some(({ referent }) => referent.kind === "Team")) await teamList(context).all();
      await Promise.all(actors.map(({ referent, ref }) => context.refs(referent).find(ref)));
      if ((await rulesOf(context)).value) return;
      const patterns = declared.flatMap((resource) => inputs.pattern.safeParse(resource.inputs.pattern).data ?? []);
      const branches = [context.repository.defaultBranch ?? [], patterns].flat();
      const exact = new Set(branches.filter((name) => !isWildcard(name) && !hasUnknown(name)));
      await Promise.all([...exact].map((name) => unless([403], fetchName(context, name))));
    },
  },
];
