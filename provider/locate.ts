import { CharterError } from "../api/errors";
import { variableName } from "../api/settings";
import { Context } from "./context";
import type { RepositoryRef } from "./fields";
import { findOrganization } from "./organization";
import { hasMoved, isInOrg, requireSameOrMoved, sameName, serverOf, type Location } from "./location";
import { renamed } from "./pins";
import { notApplicable } from "./refusal";
import { UnknownRepositoryError, type Repositories, type Repository } from "./repositories";
import type { State } from "./state";
import type { ResourceHandle } from "./handle";

export type Remembered = Pick<State, "location" | "records" | "outputs"> & Partial<Pick<State, "inputs">>;

/** An object's current owner and repository. */
export interface Whereabouts {
  /** The login that its owner has now. */
  org?: string;
  ownerId?: number;
  repository?: Repository;
}

export const LOST_REPOSITORY =
  "Its repository cannot be found: it was deleted, or the credential has no access to it (metadata: read).";

/** The stored repository answers 404. The credential may lack access, so this does not prove that it was deleted. */
export class LostRepositoryError extends UnknownRepositoryError {
  constructor(
    /** Whether the declared name now means another repository of the same owner. */
    readonly hasSuccessor: boolean,
  ) {
    const step = " Another one has its name now: run `pulumi up --refresh` to move there.";
    super(LOST_REPOSITORY + (hasSuccessor ? step : ""));
  }
}

/** The organization that the state remembers cannot be found, and another one has its name. */
export class TakenNameError extends CharterError {}

/** Uses the stored ids if there are any, so that it follows a rename and ignores whatever took the old name. */
export async function locate(
  handle: ResourceHandle,
  location: Location,
  stored?: Remembered,
  toWrite = false,
): Promise<Whereabouts> {
  const { kind, inputs } = handle;
  if (kind.scope === "repository") return locateRepository(handle, location, stored, toWrite);
  return isInOrg(kind, inputs) && location.org ? locateOrganization(handle, location.org, stored) : {};
}

/** The owner's stored id. It is dropped if the user says that the owner has moved, as another server has other ids. */
export function rememberedOwner(
  { kind, settings }: ResourceHandle,
  stored: Remembered | undefined,
): number | undefined {
  const names = [stored?.location.server, kind.scope === "repository" ? undefined : stored?.location.org];
  return names.some((name) => hasMoved(name, settings)) ? undefined : stored?.records.ownerId;
}

async function locateOrganization(
  handle: ResourceHandle,
  name: string,
  stored: Remembered | undefined,
): Promise<Whereabouts> {
  const api = handle.session.client(handle.connection, { org: name });
  const ownerId = rememberedOwner(handle, stored);
  const named = await findOrganization(api, name);
  if (ownerId === undefined || named?.id === ownerId) return { org: name, ownerId: named?.id };

  const today = await findOrganization(api, ownerId);
  if (today) {
    if (!sameName(today.login, name)) handle.notice("org", renamed("organization", name, today.login));
    return { org: today.login, ownerId };
  }
  if (!named) return { org: name, ownerId };
  throw new TakenNameError(
    `the name ${name} now belongs to another organization (id ${named.id}, not ${ownerId}). Nothing was changed. ` +
      `To manage that one, set ${variableName("movedFrom")}=${name} for one \`pulumi up --refresh\`.`,
  );
}

async function locateRepository(
  handle: ResourceHandle,
  location: Location,
  stored: Remembered | undefined,
  toWrite: boolean,
): Promise<Whereabouts> {
  const { session, connection, settings } = handle;
  const ref = handle.inputs.repository as RepositoryRef;
  const owner = typeof ref === "number" ? undefined : (location.org ?? ref.split("/")[0]);
  const repositoriesOf = (org?: string): Repositories => new Context(session, { connection, org }).repositories;
  const id = stored?.records.repositoryId;
  const lookIn = async (repositories: Repositories): Promise<Repository | undefined> => {
    const listed = id === undefined ? await repositories.get(ref) : await repositories.find(id);
    return listed && toWrite ? repositories.current(listed) : listed;
  };
  const ownerId = rememberedOwner(handle, stored);
  const repositories = repositoriesOf(owner ?? settings.org);
  let repository = await lookIn(repositories);
  if (!repository && ownerId !== undefined) {
    // An App's token belongs to the account that now has the name, so it cannot see a renamed account's repositories.
    const today = await findOrganization(session.client(connection, { org: owner ?? settings.org }), ownerId);
    if (today && !sameName(today.login, owner ?? settings.org)) repository = await lookIn(repositoriesOf(today.login));
  }
  if (!repository) {
    const namesake = typeof ref === "string" ? await repositories.find(ref) : undefined;
    throw new LostRepositoryError(namesake !== undefined && (ownerId ?? namesake.ownerId) === namesake.ownerId);
  }

  // Without a stored id, a renamed owner cannot be told from a different one.
  const isOther = ownerId === undefined ? owner && !hasMoved(owner, settings) : ownerId !== repository.ownerId;
  if (isOther && !sameName(owner, repository.owner)) {
    throw notApplicable(
      `Its repository was transferred to ${repository.owner}, so nothing is written to it. ` +
        `To manage it there, give "${repository.fullName}" as the repository.`,
    );
  }
  const declared = typeof ref === "string" && `${owner ?? ""}/${ref.split("/").at(-1) ?? ""}`;
  // A name that the program has just changed is one that the repository is about to get.
  const isEdited = (stored?.inputs?.repository ?? ref) !== ref;
  if (declared && !isEdited && !sameName(declared, repository.fullName)) {
    handle.notice("repository", renamed("repository", declared, repository.fullName));
  }
  return {
    org: repository.owner,
    ownerId: repository.ownerId,
    repository: session.asPlanned?.(repository) ?? repository,
  };
}

/** Whether the organization that is now given as `name` is the one that the state remembers. */
export async function isRenamedTo(handle: ResourceHandle, stored: Remembered, name: string): Promise<boolean> {
  const { ownerId } = stored.records;
  if (ownerId === undefined) return false;
  return (await findOrganization(handle.session.client(handle.connection, { org: name }), name))?.id === ownerId;
}

/** The current location of a stored resource. Fails if the settings point elsewhere and no rename explains it. */
export async function rebind(handle: ResourceHandle, stored: Remembered): Promise<Location> {
  const { kind, settings } = handle;
  const { location } = stored;
  const server = serverOf(kind, settings);
  requireSameOrMoved("server", location.server, server, settings);
  const org = location.orgFromSettings ? (settings.org ?? location.org) : location.org;
  const isRenamed = org && !sameName(org, location.org) && (await isRenamedTo(handle, stored, org));
  if (!isRenamed) requireSameOrMoved("organization", location.org, org, settings);
  return { ...location, server, org };
}
