import type { Client } from "../api/client";
import { ApiError, CharterError, hasStatus } from "../api/errors";
import { settingName } from "../api/settings";
import { describeEdition, lacksEdition, type Access } from "./access";
import { describePlan, includesPlan, planOf } from "./plans";
import { WORDINGS } from "./refusal-wordings";
import type { Repository } from "./repositories";

/** The context of a failed request. The more is known, the more precisely the cause can be named. */
export interface Attempt {
  api: Client;
  access: Access;
  writing?: boolean;
  org?: string;
  repository?: Repository;
}

/**
 * For a kind that can tell without a request that it does not apply. `why` is a whole sentence that quotes no input.
 */
export function notApplicable(why: string): CharterError {
  return new CharterError(why, { refusal: "not applicable" });
}

/** Why there is nothing to read or write here, whatever the credential. Undefined for any other failure. */
export function obstacleIn(explained: unknown): string | undefined {
  if (!(explained instanceof CharterError)) return undefined;
  if (explained.refusal !== "unavailable" && explained.refusal !== "not applicable") return undefined;
  return explained instanceof ApiError ? explained.hint : explained.message;
}

/** An obstacle that is known without sending the request. */
export function knownObstacle({ api, access }: Attempt): string | undefined {
  const { manageUrl, connection } = api.settings;
  if (access.credential && !manageUrl) return `It needs ${settingName("manageUrl", connection)}.`;
  return api.transport.serverVersion === undefined ? undefined : editionObstacle(api, access);
}

/** Determines why the server refused a request, and adds that `refusal` and a hint to the error. */
export async function explainRefusal<Failure>(error: Failure, attempt: Attempt): Promise<Failure | ApiError> {
  if (!(error instanceof ApiError) || error.refusal) return error;
  const { api, access } = attempt;
  const wording = WORDINGS.find(({ statuses, says }) => hasStatus(error, ...statuses) && says.test(error.reason));
  if (wording) return wording.cause ? error.withCause(wording.cause, wording.why) : error.withHint(wording.why);
  // A read has no body that could be invalid, so this is how the server says that a setting has no meaning here.
  if (error.status === 422 && error.method === "GET" && attempt.repository) {
    return error.withCause("not applicable", "It does not apply to this repository.");
  }
  if (!hasStatus(error, 403, 404)) return error;

  // If the management API does not respond at its configured URL, the setting is wrong, whatever the edition.
  const lack = access.credential ? undefined : (editionObstacle(api, access) ?? (await planObstacle(attempt)));
  if (lack) return error.withCause("unavailable", lack);
  return error.withCause(error.status === 403 ? "not permitted" : "not found", error.hint ?? hintFor(error, attempt));
}

function editionObstacle(api: Client, { edition }: Access): string | undefined {
  if (!edition || !lacksEdition(api, edition)) return undefined;
  return `This edition of the server lacks the operation: it exists ${describeEdition(edition)}.`;
}

async function planObstacle({
  api,
  access,
  repository,
  org = repository?.owner,
}: Attempt): Promise<string | undefined> {
  const ifPrivate = repository && repository.visibility !== "public" ? access.planIfPrivate : undefined;
  const needed = ifPrivate ?? access.plan;
  if (!needed || !org || api.transport.serverVersion !== undefined) return undefined;
  // If this lookup fails, the original error is still the one to report.
  const plan = await planOf(api, org).catch(() => undefined);
  if (!plan || includesPlan(plan, needed)) return undefined;
  return `${ifPrivate ? "In a private repository, this" : "This"} needs ${describePlan(needed)}.`;
}

/** A 404 can also mean a missing permission, or a feature that the edition or plan lacks. Lists the possible causes. */
function hintFor({ status }: ApiError, { api, access, writing }: Attempt): string | undefined {
  const { scope, secondScope, edition, planIfPrivate, credential, readNeedsWrite } = access;
  const permissions = (writing ? undefined : access.readPermissions) ?? access.permissions;
  if (credential) {
    const setting = settingName("manageUrl", api.settings.connection);
    const hint = `The management API exists ${describeEdition("server")}. If that is your edition, check ${setting}.`;
    return status === 404 ? hint : undefined;
  }
  const level = writing || readNeedsWrite ? "write" : "read";
  const needs = [
    permissions.length > 0 && `the permission ${permissions.map((name) => `${name}: ${level}`).join(" and ")}`,
    scope && `the classic scope ${[scope, secondScope].filter(Boolean).join(" and ")}`,
  ].filter(Boolean);
  const hints = [
    needs.length > 0 && `The credential may lack ${needs.join(", or ")}.`,
    planIfPrivate && `In a private repository, this needs ${describePlan(planIfPrivate)}.`,
    status === 404 && edition && `The operation exists ${describeEdition(edition)}.`,
  ];
  return hints.filter(Boolean).join(" ");
}
