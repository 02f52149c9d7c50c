import type { Client } from "../api/client";
import { hasStatus } from "../api/errors";
import { settingName } from "../api/settings";

/** What a kind or a call needs from the credential and the server. */
export interface Access {
  /** The fine-grained permissions, as an App's manifest names them. Empty where such tokens are refused. */
  permissions: string[];
  /** The scope of a classic token. */
  scope?: string;
  /** Reading, too, takes the `write` level. */
  readNeedsWrite?: boolean;
  /** A credential other than the token. */
  credential?: "manage";
  /** Where the operations exist, if not everywhere. */
  edition?: Edition;
}

const EDITIONS = {
  cloud: "only in the cloud service",
  server: "only on a self-managed server",
  enterprise: "only in Enterprise Cloud and on a self-managed server",
  recent: "only in the cloud service and on a self-managed server from 3.19 on",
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

/** A 404 also stands for a missing permission and for an operation that the edition lacks: says which may apply. */
export function explainRefusal(error: unknown, access: Access, api: Client, writing: boolean): unknown {
  if (hasStatus(error, 404) && !error.hint && access.credential === "manage") {
    const setting = settingName("manageUrl", api.settings.connection);
    return error.withHint(`The management interface exists ${EDITIONS.server}. If this is one, check ${setting}.`);
  }
  if (!hasStatus(error, 403, 404) || error.hint || access.credential) return error;
  const { permissions, scope, edition } = access;
  if (error.status === 404 && edition && lacksEdition(api, edition)) {
    return error.withHint(`This edition of the server lacks the operation: it exists ${EDITIONS[edition]}.`);
  }
  const level = writing || access.readNeedsWrite ? "write" : "read";
  const needs = [
    permissions.length > 0 && `the permission ${permissions.map((name) => `${name}: ${level}`).join(" and ")}`,
    scope && `the classic scope ${scope}`,
  ].filter(Boolean);
  const hints = [
    needs.length > 0 && `The credential may lack ${needs.join(", or ")}.`,
    error.status === 404 && edition && `The operation exists ${EDITIONS[edition]}.`,
  ];
  return error.withHint(hints.filter(Boolean).join(" "));
}
