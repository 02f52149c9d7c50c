import type { Client } from "../api/client";
import type { Plan } from "./plans";

/** What a kind or a call needs from the credential and the server. */
export interface Access {
  /** The fine-grained permissions, as an App's manifest names them. Empty where such tokens are refused. */
  permissions: string[];
  /** What reading requires, if not `permissions`. Applying requires both, as it reads first. */
  readPermissions?: string[];
  /** The scope of a classic token. */
  scope?: string;
  /** Another scope that such a token needs as well. */
  secondScope?: string;
  /** Even reading requires the `write` level. */
  readNeedsWrite?: boolean;
  /** A credential other than the token. */
  credential?: "manage";
  /** Where the operations exist, if not everywhere. */
  edition?: Edition;
  /** The lowest GitHub plan that has the operations. Used only to explain an error, never to skip a request. */
  plan?: Plan;
  /** The same for a repository that is not public. */
  planIfPrivate?: Plan;
}

const EDITIONS = {
  cloud: "only on GitHub.com and GHE.com",
  server: "only on GitHub Enterprise Server",
  enterprise: "only on GitHub Enterprise Cloud and GitHub Enterprise Server",
  recent: "only on GitHub.com, GHE.com and GitHub Enterprise Server 3.19 or later",
};
export type Edition = keyof typeof EDITIONS;

export function describeEdition(edition: Edition): string {
  return EDITIONS[edition];
}

/** Whether the server, once it has replied, is known to lack what exists only in `edition`. */
export function lacksEdition({ transport }: Client, edition: Edition | undefined): boolean {
  const version = transport.serverVersion;
  if (edition === "server") return transport.answered && transport.dialect === "github" && version === undefined;
  if (version === undefined) return false;
  const [major = 0, minor = 0] = version.match(/\d+/g)?.map(Number) ?? [];
  return edition === "cloud" || (edition === "recent" && major * 1000 + minor < 3019);
}
