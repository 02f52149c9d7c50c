import { CharterError } from "../../api/errors";
import { differing, hasUnknown, remoteFields, UNKNOWN } from "../../provider/compare";
import type { Repository } from "../../provider/repositories";
import type { Session } from "../../provider/session";
import { ResourceHandle } from "../../provider/handle";
import { codeSecurityAttachment } from "../../resources/code-security/attachment";
import { codeSecurityConfiguration } from "../../resources/code-security/configuration";
import { inScope, isAttached, membersOf, readCoverage, type Coverage } from "../../resources/code-security/coverage";
import type { Observation } from "../objects";
import { repositoryTarget } from "../sources";
import type { PlannedResource } from "./outcome";

/** The repositories that have a code security configuration now, and would have none after the change. */
export async function uncovered(
  session: Session,
  resources: PlannedResource[],
): Promise<Pick<Observation, "targets" | "unreadable">> {
  try {
    const released = (await Promise.all(resources.map((resource) => releasedBy(session, resource)))).flat();
    if (released.length === 0) return { targets: [], unreadable: [] };
    const scopes = await Promise.all(resources.map((resource) => coveredBy(session, resource)));
    const lost = released.filter(({ id }) => !scopes.some((scope) => scope?.has(id)));
    const configured = scopes.includes(undefined) ? UNKNOWN : false;
    const targets = [...new Map(lost.map((each) => [each.id, each])).values()].map(
      ({ owner, name, visibility, archived }) => ({
        ...repositoryTarget(owner, { name, visibility, archived, configured }),
        whyUnknown: () => "The scope of an attachment is not known until the change is applied.",
      }),
    );
    return { targets, unreadable: [] };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    const label = "Repositories that may lose their configuration";
    return { targets: [], unreadable: [{ kind: "Repository", label, reason: error.message }] };
  }
}

async function releasedBy(session: Session, { kind, inputs, prior, options }: PlannedResource): Promise<Repository[]> {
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

/** Nothing where the scope is not known yet. The configuration's id need not be. */
async function coveredBy(
  session: Session,
  { kind, inputs, options }: PlannedResource,
): Promise<Map<number, Repository> | undefined> {
  if (kind.name !== codeSecurityAttachment.name || !inputs) return new Map();
  if (hasUnknown({ ...inputs, configurationId: inputs.enterprise && inputs.configurationId })) return undefined;
  return inScope(inputs as Coverage, await new ResourceHandle(session, kind, inputs, options).open());
}
