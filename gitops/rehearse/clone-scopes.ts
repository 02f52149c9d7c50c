import type { Policy } from "../../policy/policy";
import { hasUnknown } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { repositoryRef, type Props } from "../../provider/fields";
import { sameName } from "../../provider/location";
import { referencesIn } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { UnknownRepositoryError } from "../../provider/repositories";
import type { ResourceHandle } from "../../provider/handle";
import type { CloneScope, OrgCloneScope } from "../clone";
import { handleAt, type Plan } from "../plan/plan";
import { requestedBy, selectKinds } from "../selection";

/**
 * What to copy, by the base URL of each server: all that the run will read or write. Kinds that were added after the
 * first release are copied only if the program uses them, or the policy covers them.
 */
export async function cloneScopesOf(plan: Plan, policy?: Policy): Promise<Map<string, CloneScope>> {
  const scopes = new Map<string, CloneScope>();
  const requests = plan.steps.flatMap(({ kind }) => (kind ? { kind } : []));
  const { covers } = selectKinds([], { all: policy?.coversAll }, [...requests, ...(policy ? requestedBy(policy) : [])]);
  const memos = new Map(plan.stack.resources.map(({ urn, state }) => [urn, state.records.memo]));
  for (const step of plan.steps) {
    for (const version of [step.before, step.after]) {
      const handle = handleAt(plan, step, version);
      if (!handle || handle.kind.scope === "instance") continue;
      const context = await openIfKnown(handle);
      if (!context) continue;
      const { baseUrl } = handle.settings;
      const scope = scopes.get(baseUrl) ?? { orgs: [], enterprises: [], covers };
      scopes.set(baseUrl, scope);
      await add(scope, handle, context, plan.refreshed || step.op !== "same", memos.get(step.urn));
    }
  }
  return scopes;
}

/** Undefined if the location is not known yet, or does not exist. The update then finds it missing from the copy. */
async function openIfKnown(handle: ResourceHandle): Promise<Context | undefined> {
  const { connection, org, repository, enterprise } = handle.inputs;
  if (hasUnknown([connection, org, repository, enterprise])) return undefined;
  try {
    return await handle.open();
  } catch (error) {
    if (error instanceof UnknownRepositoryError) return undefined;
    throw error;
  }
}

async function add(
  scope: CloneScope,
  { kind, inputs, connection }: ResourceHandle,
  context: Context,
  isRead: boolean,
  memo: Props | undefined,
): Promise<void> {
  if (typeof inputs.enterprise === "string") {
    const name = inputs.enterprise;
    if (!scope.enterprises?.some((each) => sameName(each.name, name))) scope.enterprises?.push({ name, connection });
    return;
  }
  const known = scope.orgs.find(({ name }) => sameName(name, context.org));
  const org: OrgCloneScope = known ?? {
    name: context.org,
    connection,
    repositories: [],
    kinds: [],
    declared: [],
    formerNames: new Map(),
  };
  if (!known) scope.orgs.push(org);

  const referenced = referencesIn(kind, inputs).flatMap(({ referent, ref }) => (referent === repositories ? ref : []));
  for (const ref of [inputs.repository, ...referenced]) {
    if (typeof ref !== "string" || hasUnknown(ref) || !repositoryRef.safeParse(ref).success) continue;
    const [found, name = ""] = [await context.repositories.find(ref), ref.split("/").at(-1)];
    if (found && !sameName(found.name, name)) org.formerNames?.set(name, found.id);
  }
  if (!isRead) return;
  const repository = kind.scope === "repository" ? context.repository : undefined;
  org.declared?.push({ kind: kind.name, inputs, memo, repository });
  if (!repository) return;
  if (!org.kinds?.includes(kind.name)) org.kinds?.push(kind.name);
  if (!org.repositories.some(({ id }) => id === repository.id)) org.repositories.push(repository);
}
