import type { Client } from "../../api/client";
import { hasStatus } from "../../api/errors";
import { settingName } from "../../api/settings";
import { describeEdition, lacksEdition } from "../../provider/access";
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
  const { manageUrl, connection } = api.settings;
  if (access.credential && !manageUrl)
    return { ...verdict, unavailable: `needs ${settingName("manageUrl", connection)}` };

  const refused = await need.read?.();
  if (access.edition && lacksEdition(api, access.edition) && (!need.read || hasStatus(refused?.error, 404))) {
    return { ...verdict, unavailable: `exists ${describeEdition(access.edition)}` };
  }
  if (access.credential) return { ...verdict, failure: refused?.reason };

  const told = grant.scopes !== undefined || grant.permissions !== undefined;
  const reads = need.read !== undefined && !refused;
  const denied = hasStatus(refused?.error, 403, 404);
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
