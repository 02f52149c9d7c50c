import type { Client } from "../api/client";
import { CharterError, hasStatus } from "../api/errors";
import { path } from "../api/path";

/** A mistyped name gets a 404 from every route, as a missing permission does. Ask after a refusal, to tell which. */
export async function requireOrganization(api: Client, org: string): Promise<void> {
  try {
    await api.request("GET", path`/orgs/${org}`);
  } catch (error) {
    // After any other failure, the refusal that led here is what the user must hear of.
    if (!hasStatus(error, 404)) return;
    throw new CharterError(
      `nothing of ${org} could be read: ${api.settings.baseUrl} has no organization of that name, ` +
        "or none that the credential may see.",
    );
  }
}
