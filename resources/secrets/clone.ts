import { unless } from "../../api/errors";
import type { CloneRead, KindRead } from "../../provider/clone";
import { hasUnknown } from "../../provider/fingerprint";
import type { Kind } from "../../provider/kind";
import { Entries } from "./entries";
import { environmentSecret, environmentVariable, orgSecret, repoSecret } from "./kinds";
import { ENVIRONMENT, ORG, REPOSITORY, type Holder, type Scope } from "./scopes";

/** A value that is already encrypted is accepted only with the id of the server's key. */
function publicKeys(kind: Kind, scope: Scope): KindRead {
  return {
    kinds: [kind],
    async read(context, { declared }) {
      const holders = declared.flatMap(({ inputs: { encryptedValue, family, environment } }) =>
        encryptedValue === undefined || hasUnknown([family, environment]) ? [] : ({ family, environment } as Holder),
      );
      const reads = holders.map((holder) => {
        const key = `${scope.parent(holder, context)}/secrets/public-key`;
        // The environment may not exist yet.
        return context.once(`copy of ${key}`, () => unless([404], context.api.request("GET", key)));
      });
      await Promise.all(reads);
    },
  };
}

export const cloneReads: CloneRead[] = [
  publicKeys(orgSecret, ORG),
  publicKeys(repoSecret, REPOSITORY),
  publicKeys(environmentSecret, ENVIRONMENT),
  // An environment is copied with both of its lists, whichever of them the program uses.
  { kinds: [environmentSecret], read: (context) => Entries.list(ENVIRONMENT, "variables", context, {}, false) },
  { kinds: [environmentVariable], read: (context) => Entries.list(ENVIRONMENT, "secrets", context, {}, false) },
];
