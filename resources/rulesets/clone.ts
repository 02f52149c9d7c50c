import { unless } from "../../api/errors";
import type { CloneRead } from "../../provider/clone";
import { referencesIn } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { orgRuleset, repoRuleset } from "./rulesets";

export const cloneReads: CloneRead[] = [orgRuleset, repoRuleset].map((kind) => ({
  kinds: [kind],
  // A rehearsal must know the actors and Apps that a program is about to name.
  async read(context, { declared }) {
    const named = declared.flatMap(({ inputs }) => referencesIn(kind, inputs));
    const others = named.filter(({ referent }) => referent !== repositories);
    await Promise.all(others.map(({ referent, ref }) => unless([403, 404], context.refs(referent).find(ref))));
  },
}));
