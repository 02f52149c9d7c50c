import { CharterError, hasStatus } from "../api/errors";
import { variableName } from "../api/settings";
import { unlessFailed } from "../provider/batch";
import { Context } from "../provider/context";
import { login } from "../provider/fields";
import { listingsOf, type InventoryOptions, type Scope } from "../provider/inventory";
import type { Kind } from "../provider/kind";
import { requireOrganization } from "../provider/organization";
import { sameName } from "../provider/location";
import { isRepository } from "../provider/referent";
import type { Repository } from "../provider/repositories";
import type { Session } from "../provider/session";
import { blindSpot } from "../provider/sight";
import { kinds as allKinds } from "../resources";
import { isReleased } from "../resources/released";
import type { Progress } from "./progress";
import { option, requireSome, type ScopeOptions } from "./options";
import { announceLeftOut, namedKinds, selectKinds, type KindRequest } from "./selection";
import type { Stack } from "./stacks";

export interface ScopeSettings {
  /** Drops the kinds that the command has no use for. */
  wanted?: (kind: Kind) => boolean;
  /** Newer kinds that something other than the options asks for, such as a stack. */
  requests?: KindRequest[];
  /** The ids of newer rules that do not run, for the line that says what was left out. */
  rulesLeftOut?: string[];
  /** Something other than a kind is read in each repository. */
  readsRepositories?: boolean;
}

/** Checks the options before any request, and announces what is left out and what the rest will cost. */
export async function resolveScope(
  session: Session,
  options: ScopeOptions,
  { wanted = () => true, requests, rulesLeftOut, readsRepositories = false }: ScopeSettings = {},
): Promise<Scope> {
  const { kinds, covers, leftOut } = selectKinds(listableKinds(options).filter(wanted), options, requests);
  const org = orgOf(session, options);
  const { announce } = session.runtime;
  announceLeftOut(announce, leftOut, rulesLeftOut);
  const isListed = kinds.some((kind) => kind.scope === "repository");
  const names = isListed || readsRepositories ? options.repositories : undefined;
  const repositories = names === undefined ? [] : await repositoriesOf(session, org, names);
  const readsInside = names === true;
  const context = new Context(session, { org });
  const meansAll = readsInside || (options.repositories === undefined && kinds.some(isRepository));
  const reason = meansAll ? await unlessFailed(blindSpot(context)) : undefined;
  // The first release passed over hidden repositories, so in its scope they change no exit code.
  const isReleasedScope = !options.all && !readsRepositories && kinds.every((kind) => isReleased(kind));
  if (reason && isReleasedScope) announce(`${reason} The others are left out.`);
  const hidden = reason && !isReleasedScope ? { reason, readsInside } : undefined;
  const scope = { org, kinds, covers, repositories, hidden };
  if (names === undefined || !isListed) return scope;
  const { length } = scope.repositories;
  announce(
    `Reading ${org} with ${length} ${length === 1 ? "repository" : "repositories"} takes at least ` +
      `${listingsOf(scope).length.toLocaleString("en")} requests.`,
  );
  return scope;
}

/** From the option, the settings, or else the stacks, if all that they hold is in one organization. */
export function orgOf(session: Session, options: Pick<ScopeOptions, "org">, stacks: Stack[] = []): string {
  const bound = stacks.flatMap(({ resources }) => resources.flatMap(({ state }) => state.location.org ?? []));
  const sole = bound.every((each) => sameName(each, bound[0])) ? bound[0] : undefined;
  const org = options.org ?? session.settings().org ?? sole;
  if (org === undefined) throw new CharterError(`Give ${option("org")}, or set ${variableName("org")}.`);
  if (!login.safeParse(org).success) throw new CharterError(`${option("org")} must be a login, such as acme.`);
  return org;
}

/** The kinds that the options select if `all` is set. */
export function listableKinds({ kinds, repositories }: ScopeOptions): Kind[] {
  if (kinds === undefined)
    return allKinds.filter((kind) => kind.list && (repositories !== undefined || kind.scope !== "repository"));
  const named = namedKinds(kinds);
  for (const kind of named) {
    if (!kind.list) throw new CharterError(`${option("kinds")}: ${kind.name} is never enumerated.`);
    if (kind.scope === "repository" && repositories === undefined) {
      throw new CharterError(
        `${option("kinds")}: ${kind.name} belongs to repositories. Add ${option("repositories")}.`,
      );
    }
  }
  return named;
}

export async function repositoriesOf(session: Session, org: string, names: true | string[]): Promise<Repository[]> {
  const { api, repositories } = new Context(session, { org });
  const reading = names === true ? repositories.all() : repositories.getAll(requireSome(names, "repositories"));
  const found = await reading.catch(async (error: unknown) => {
    // A personal account is no organization, so only a whole listing that fails says anything about the name.
    if (hasStatus(error, 404)) await requireOrganization(api, org);
    throw error;
  });
  const foreign = found.find((repository) => repositories.refOf(repository) !== repository.name);
  if (foreign) throw new CharterError(`${option("repositories")}: ${foreign.fullName} is no repository of ${org}.`);
  const unique = new Map(found.map((repository) => [repository.id, repository]));
  return [...unique.values()].sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
}

/** Adapts `progress` to an inventory's `onProgress`. */
export function inventoryProgress(progress: Progress, org: string): InventoryOptions["onProgress"] {
  return (done, total) => {
    if (done === 1) progress.start(`Reading ${org}`, total);
    progress.tick();
  };
}
