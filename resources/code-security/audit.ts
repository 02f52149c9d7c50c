import type { AuditSource, PlannedObject, SourceObject } from "../../provider/audit";
import { differing, hasUnknown, remoteFields, UNKNOWN } from "../../provider/compare";
import { Context } from "../../provider/context";
import { ResourceHandle } from "../../provider/handle";
import type { Repository } from "../../provider/repositories";
import type { Session } from "../../provider/session";
import { configuredNames } from "../repositories/repository-list";
import { pushedAtOf, valuesOf } from "../repositories/repository-values";
import { codeSecurityAttachment } from "./attachment";
import { codeSecurityConfiguration } from "./configuration";
import { inScope, isAttached, membersOf, readCoverage, type Coverage } from "./coverage";

export interface RepositoryFields {
  name: string;
  visibility: string;
  archived: boolean;
  pushedAt?: string;
  /** Whether a code security configuration is attached. */
  configured: boolean;
}

type RepositoryObject<Configured> = SourceObject<Omit<RepositoryFields, "configured"> & { configured: Configured }>;

function objectOf<Configured>(
  org: string,
  repository: Repository,
  configured: Configured,
): RepositoryObject<Configured> {
  const { name, visibility, archived } = repository;
  return {
    org,
    label: `Repository "${name}"`,
    repository: name,
    fields: { ...valuesOf(repository), name, visibility, archived, configured, pushedAt: pushedAtOf(repository) },
  };
}

/** The kind `Repository` as an audit of the default scope reads it: from the listing, with no request for each. */
export const repositorySource: AuditSource<RepositoryFields> = {
  access: codeSecurityAttachment.access({}),
  async read({ session, org }) {
    const context = new Context(session, { org });
    const [all, configured] = await Promise.all([context.repositories.all(), configuredNames(context)]);
    return all.map((repository) => objectOf(org, repository, configured.has(repository.name)));
  },
  affected: { label: "Repositories that may lose their configuration", read: losingConfiguration },
};

/** The repositories that have a code security configuration now, and would have none after the plan. */
async function losingConfiguration(session: Session, plan: PlannedObject[]): Promise<RepositoryObject<unknown>[]> {
  const detached = (await Promise.all(plan.map((object) => detachedBy(session, object)))).flat();
  if (detached.length === 0) return [];
  const scopes = await Promise.all(plan.map((object) => coveredBy(session, object)));
  const lost = detached.filter(({ id }) => !scopes.some((scope) => scope?.has(id)));
  return [...new Map(lost.map((each) => [each.id, each])).values()].map((repository) => ({
    ...objectOf(repository.owner, repository, scopes.includes(undefined) ? UNKNOWN : false),
    whyUnknown: "The scope of an attachment is not known until the change is applied.",
  }));
}

async function detachedBy(session: Session, { kind, inputs, prior, options }: PlannedObject): Promise<Repository[]> {
  const isDeleted = kind.name === codeSecurityConfiguration.name && !inputs;
  const isChanged =
    kind.name === codeSecurityAttachment.name &&
    differing(remoteFields(kind), inputs ?? {}, prior?.inputs ?? {}).length > 0;
  if (!prior || !(isDeleted || isChanged)) return [];
  const context = await new ResourceHandle(session, kind, prior.inputs, options).open(prior.location, prior);
  const members = isDeleted
    ? await membersOf(prior.inputs, Number(prior.records.id), context)
    : (await readCoverage(prior.inputs as Coverage, context)).covered;
  return members.filter(isAttached).map(({ repository }) => repository);
}

/** Returns `undefined` if the scope is not known yet. In an organization, it does not depend on the configuration's id. */
async function coveredBy(
  session: Session,
  { kind, inputs, options }: PlannedObject,
): Promise<Map<number, Repository> | undefined> {
  if (kind.name !== codeSecurityAttachment.name || !inputs) return new Map();
  if (hasUnknown({ ...inputs, configurationId: inputs.enterprise && inputs.configurationId })) return undefined;
  return inScope(inputs as Coverage, await new ResourceHandle(session, kind, inputs, options).open());
}
