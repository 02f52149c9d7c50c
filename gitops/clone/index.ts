import { CharterError, hasStatus } from "../../api/errors";
import { path } from "../../api/path";
import { settingName } from "../../api/settings";
import type { CloneRead } from "../../provider/clone";
import { Context } from "../../provider/context";
import { readInPortions } from "../../provider/in-portions";
import type { Kind } from "../../provider/kind";
import { planOf } from "../../provider/plans";
import type { Repository } from "../../provider/repositories";
import type { Session } from "../../provider/session";
import { kinds as allKinds } from "../../resources";
import { SnapshotError, snapshotFromRecording, type Recording, type Snapshot } from "../../sandbox";
import type { Progress } from "../progress";
import { kindParts, loadCloneReads, ownerParts, type Covers, type Declared, type Part } from "./parts";
import { Reader, type Owner } from "./reader";
import type { Unread } from "./unread";

export type { Declared } from "./parts";
export type { Unread } from "./unread";

const THE_SERVER = "the server";

export interface Named {
  name: string;
  connection?: string;
}

export interface OrgCloneScope extends Named {
  /** The repositories whose settings are copied. The others are only listed. */
  repositories: Repository[];
  /** The kinds to copy in those repositories, if not all. */
  kinds?: string[];
  declared?: Declared[];
  /** Repository ids by former names. */
  formerNames?: Map<string, number>;
}

/** What to copy from one server. */
export interface CloneScope {
  orgs: OrgCloneScope[];
  enterprises?: Named[];
  /** The connection whose management API to copy. */
  management?: Pick<Named, "connection">;
  /** By default, every kind is copied. */
  covers?: Covers;
}

export interface Clone {
  snapshot: Snapshot;
  unread: Unread[];
}

/** Records what the kinds read from a server, and has the sandbox turn that into a snapshot. It never writes. */
export async function clone(session: Session, scope: CloneScope, progress?: Progress): Promise<Clone> {
  const { orgs, enterprises = [], management, covers = () => true } = scope;
  const reader = new Reader(session);
  const reads = await loadCloneReads();
  const readAll = (parts: Part[], owner: Owner): Promise<unknown> =>
    Promise.all(parts.map((part) => reader.read(part, owner)));

  for (const org of orgs) await readOrg(reader, reads, org, covers, progress);
  for (const owner of enterprises) await readAll(ownerParts(reads, "enterprise", owner.name), owner);
  if (management) {
    const parts = allKinds.flatMap((kind) => (kind.scope === "instance" ? kindParts(reads, kind, [], covers) : []));
    await readAll(parts, { ...management, name: THE_SERVER });
  } else {
    reader.unreadPaths.push({ path: "/manage/v1", reason: `it was made without ${settingName("manageUrl")}.` });
  }

  const recording = await recordingOf(session, scope, reader);
  try {
    const { snapshot, rejected } = snapshotFromRecording(recording);
    const partial = reader.recorder.partialLists.map(({ label, owner, reason }) => ({ label, owner, reason }));
    const unused = rejected.map(({ path: label, reason }) => ({ label, owner: THE_SERVER, reason }));
    return { snapshot, unread: [...reader.unread, ...partial, ...unused] };
  } catch (error) {
    throw error instanceof SnapshotError ? new CharterError(error.message) : error;
  }
}

/** About how many requests it takes to copy the settings of one repository. */
export function requestsPerRepository(covers: Covers = () => true): number {
  return allKinds.flatMap((kind) => (kind.scope === "repository" ? kindParts([], kind, [], covers) : [])).length;
}

async function readOrg(
  reader: Reader,
  reads: CloneRead[],
  { name, connection, repositories, kinds: named, declared = [] }: OrgCloneScope,
  covers: Covers,
  progress?: Progress,
): Promise<void> {
  const org: Owner = { name, connection, org: name };
  await readAccount(new Context(reader.session, { connection, org: name }));

  const orgKinds = allKinds.filter(({ scope }) => scope === "org" || scope === "owner");
  const repositoryKinds = allKinds.filter(
    (kind) => kind.scope === "repository" && (named?.includes(kind.name) ?? true),
  );
  const partsIn = (kinds: Kind[], repository?: Repository): Part[] => {
    const resources = declared.filter((each) => each.repository?.id === repository?.id);
    return kinds.flatMap((kind) => kindParts(reads, kind, resources, covers));
  };
  const ofOrg = [...partsIn(orgKinds), ...ownerParts(reads, "org", name)].map((part) => ({ part, owner: org }));
  const ofRepositories = repositories.flatMap((repository) =>
    partsIn(repositoryKinds, repository).map((part) => ({
      part,
      owner: { ...org, name: repository.name, repository },
    })),
  );

  progress?.start(`Copying ${name}`, ofOrg.length + ofRepositories.length);
  // The organization comes first, so that a refused token ends the clone before the many requests for repositories.
  for (const batch of [ofOrg, ofRepositories]) {
    await readInPortions(
      batch,
      ({ owner }) => owner.repository,
      ({ part, owner }) => reader.read(part, owner).then(() => progress?.tick()),
    );
  }
}

/** Without the organization and its list of repositories there is no copy. */
async function readAccount({ api, org, repositories }: Context): Promise<void> {
  try {
    await api.request("GET", path`/orgs/${org}`);
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    throw new CharterError(`${api.settings.baseUrl} has no organization ${org} to copy.`);
  }
  await repositories.all();
}

async function recordingOf(session: Session, scope: CloneScope, { recorder, unreadPaths }: Reader): Promise<Recording> {
  const { orgs, enterprises = [], management } = scope;
  const [first] = orgs;
  const context = new Context(session, { connection: (first ?? enterprises[0] ?? management)?.connection });
  const { dialect = "service", serverVersion, graphql } = context.api.transport;
  const isCloud = serverVersion === undefined;
  return {
    now: context.serverTime,
    dialect,
    graphql: graphql.exists,
    edition: isCloud ? "all" : "server",
    plan:
      first && isCloud ? await planOf(session.client(first.connection, { org: first.name }), first.name) : undefined,
    enterprises: enterprises.map(({ name }) => name),
    formerNames: orgs.flatMap(({ formerNames = [] }) =>
      [...formerNames].map(([name, repositoryId]) => ({ name, repositoryId })),
    ),
    replies: recorder.reads,
    unread: [...unreadPaths, ...recorder.partialLists.map(({ path, reason }) => ({ path, reason, exact: true }))],
  };
}
