import { identityFields } from "../provider/compare";
import type { Kind } from "../provider/kind";
import type { Session } from "../provider/session";
import { ResourceHandle } from "../provider/handle";
import type { Stack, StackResource } from "./stacks";

/** A stack, with the session that its config gives. */
export interface Holder {
  stack: Stack;
  session: Session;
}

interface Claimant {
  stack: Stack;
  resource: StackResource;
  label: string;
}

/** A resource, with the identity of the live object that it manages. */
export interface Claim extends Claimant {
  server: string;
  /** Absent for what belongs to an enterprise or to the server. */
  org?: string;
  /** Identity keys: two after a refresh has seen a rename, and none if the name is encrypted and only the id is known. */
  keys: string[];
  idKey?: string;
  /** False if the server does not know the name of its organization. */
  resolved: boolean;
}

/** A resource whose live object cannot be determined. */
export interface Doubt extends Claimant {
  reason: string;
}

export const UNDECRYPTED =
  "its name is secret, and could not be decrypted. Read the stack with its key, or export it with --show-secrets.";

export async function claimsOf(
  holders: Holder[],
  wanted: (kind: Kind) => boolean = () => true,
): Promise<{ claims: Claim[]; doubts: Doubt[] }> {
  const results = await Promise.all(
    holders.flatMap((holder) =>
      holder.stack.resources
        .filter(({ kind }) => kind.nature !== "action" && wanted(kind))
        .map((resource) => claimOf(holder, resource)),
    ),
  );
  return {
    claims: results.filter((result) => "keys" in result),
    doubts: results.filter((result) => "reason" in result),
  };
}

async function claimOf({ stack, session }: Holder, resource: StackResource): Promise<Claim | Doubt> {
  const { kind, state, identified, undecrypted } = resource;
  const { id, declared, pending = [] } = state.records;
  const subject = new ResourceHandle(session, kind, state.inputs, state.options);
  const claimant = { stack, resource, label: subject.label };
  const identity = identityFields(kind).map(({ name }) => name);
  if (!identified) return { ...claimant, reason: UNDECRYPTED };
  if (!id && identity.some((name) => pending.includes(name))) {
    return { ...claimant, reason: "its rename was only partially completed. Run `pulumi up`." };
  }
  try {
    const context = await subject.reopen(state);
    const { server, idKey, resolved } = await subject.identity(context);
    const asDeclared = new ResourceHandle(session, kind, { ...state.inputs, ...declared }, state.options);
    const aliases = identity.some((name) => undecrypted.includes(name)) ? [] : [subject, asDeclared];
    return {
      ...claimant,
      server,
      org: context.where.org,
      keys: [...new Set(await Promise.all(aliases.map(async (each) => (await each.identity(context)).key)))],
      idKey,
      resolved,
    };
  } catch (error) {
    return { ...claimant, reason: await subject.reasonFor("read", error) };
  }
}

/** The groups of resources in different stacks that manage the same object. */
export function contested(claims: Claim[]): Claim[][] {
  const byObject = new Map<string, Claim[]>();
  for (const claim of claims) {
    const key = claim.idKey ?? claim.keys[0];
    if (key === undefined || claim.resource.pendingDelete) continue;
    const object = `${claim.server} ${key}`;
    byObject.set(object, [...(byObject.get(object) ?? []), claim]);
  }
  return [...byObject.values()].filter((group) => new Set(group.map(({ stack }) => stack)).size > 1);
}
