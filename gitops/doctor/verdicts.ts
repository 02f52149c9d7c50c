import type { Client } from "../../api/client";
import { hasStatus } from "../../api/errors";
import { knownObstacle, obstacleIn } from "../../provider/refusal";
import type { Need } from "./needs";
import { missingFrom, type Grant, type Purpose } from "./permissions";

/** How the credential fares with one need. */
export interface Verdict extends Need {
  lacks: Record<Purpose, string[]>;
  /** Neither the server's word nor a read could tell. */
  untold: Purpose[];
  /** Why the kind cannot be used here at all. */
  unavailable?: string;
  /** A failure to read that no missing permission explains. */
  failure?: string;
}

/** Never writes. A read says more than a grant does: a scope is no use to someone who does not own the organization. */
export async function judge(need: Need, grant: Grant, api: Client): Promise<Verdict> {
  const { access } = need;
  const verdict: Verdict = { ...need, lacks: { read: [], apply: [] }, untold: [] };
  const known = knownObstacle({ api, access });
  const refused = known ? undefined : await need.read?.();
  const unavailable = known ?? obstacleIn(refused?.error);
  if (unavailable) return { ...verdict, unavailable };
  if (access.credential) return { ...verdict, failure: refused?.reason };

  const told = grant.scopes !== undefined || grant.permissions !== undefined;
  const reads = need.read !== undefined && !refused;
  // A refusal whose reply names its cause, as for single sign-on, is not about a permission.
  const denied = hasStatus(refused?.error, 403, 404) && !refused.error.needsSignOn;
  const read = denied || (told && !reads) ? missingFrom(grant, access, "read") : [];
  const apply = denied || told ? missingFrom(grant, access, "apply") : [];
  const untold: Purpose[] = told || denied ? [] : reads ? ["apply"] : ["read", "apply"];
  return {
    ...verdict,
    lacks: { read, apply },
    untold: reads && access.readNeedsWrite ? [] : untold,
    failure: denied && read.length > 0 ? undefined : refused?.reason,
  };
}
