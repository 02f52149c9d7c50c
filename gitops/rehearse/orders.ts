import { hasUnknown } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { repositoryRef, type Props } from "../../provider/fields";
import { sameName } from "../../provider/location";
import { UnknownRepositoryError } from "../../provider/repositories";
import type { ResourceHandle } from "../../provider/handle";
import type { Order, OrgOrder } from "../clone";
import { handleAt, type Plan } from "../plan/plan";

/** What to copy, by the base URL of each server: all that the run will read or write. */
export async function ordersOf(plan: Plan): Promise<Map<string, Order>> {
  const orders = new Map<string, Order>();
  const memos = new Map(plan.stack.resources.map(({ urn, state }) => [urn, state.records.memo]));
  for (const step of plan.steps) {
    for (const version of [step.before, step.after]) {
      const subject = handleAt(plan, step, version);
      if (!subject || subject.kind.scope === "instance") continue;
      const context = await opened(subject);
      if (!context) continue;
      const { baseUrl } = subject.settings;
      const order = orders.get(baseUrl) ?? { orgs: [], enterprises: [] };
      orders.set(baseUrl, order);
      await add(order, subject, context, plan.refreshed || step.op !== "same", memos.get(step.urn));
    }
  }
  return orders;
}

/** Nothing where the place is not known yet, or does not exist. The run then finds it missing from the copy. */
async function opened(subject: ResourceHandle): Promise<Context | undefined> {
  const { connection, org, repository, enterprise } = subject.inputs;
  if (hasUnknown([connection, org, repository, enterprise])) return undefined;
  try {
    return await subject.open();
  } catch (error) {
    if (error instanceof UnknownRepositoryError) return undefined;
    throw error;
  }
}

async function add(
  order: Order,
  { kind, inputs, connection }: ResourceHandle,
  context: Context,
  isRead: boolean,
  memo: Props | undefined,
): Promise<void> {
  if (typeof inputs.enterprise === "string") {
    const name = inputs.enterprise;
    if (!order.enterprises?.some((each) => sameName(each.name, name))) order.enterprises?.push({ name, connection });
    return;
  }
  const known = order.orgs.find(({ name }) => sameName(name, context.org));
  const org: OrgOrder = known ?? {
    name: context.org,
    connection,
    repositories: [],
    kinds: [],
    declared: [],
    formerNames: new Map(),
  };
  if (!known) order.orgs.push(org);

  for (const ref of [inputs.repository, inputs.repositories, inputs.exceptRepositories].flat()) {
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
