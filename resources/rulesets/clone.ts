import { unless } from "../../api/errors";
import type { CloneRead } from "../../provider/clone";
import { referencesIn, type Reference } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { properties, readDefinitions } from "../properties/definitions";
import { orgRuleset, repoRuleset } from "./rulesets";

export const cloneReads: CloneRead[] = [orgRuleset, repoRuleset].map((kind) => ({
  kinds: [kind],
  // A rehearsal must know the actors, Apps and properties that a program is about to name.
  async read(context, { declared }) {
    const named = declared.flatMap(({ inputs }) => referencesIn(kind, inputs));
    const others = named.filter(({ referent }) => referent !== repositories);
    const read = ({ referent, ref }: Reference): Promise<unknown> =>
      referent === properties ? readDefinitions(context) : context.refs(referent).find(ref);
    await Promise.all(others.map((reference) => unless([403, 404], read(reference))));
  },
}));
