import { CharterError } from "../../api/errors";
import type { PlannedObject } from "../../provider/audit";
import { unlessFailed } from "../../provider/batch";
import { hasUnknown, identityInputs } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import { isKeptWhenOmitted, type Observed } from "../../provider/kind";
import type { Repository } from "../../provider/repositories";
import type { Session } from "../../provider/session";
import { secretFields } from "../../provider/state";
import { ResourceHandle, textsIn } from "../../provider/handle";
import { fieldsSeenIn, NOT_YET, whyEntriesHidden } from "../../provider/view";
import { restoredValues, valuesAfter } from "../../provider/view/planned-values";
import { credentialsIn, nameIn, ownRepository, type Target } from "../objects";
import { whyHidden, type Relations } from "../relations";

export interface PlannedResource extends PlannedObject {
  origin: Target["origin"];
}

const INHERITS = `What a new repository inherits ${NOT_YET} Declare the inputs that the rule is about.`;

interface Live {
  observed?: Observed;
  repository?: Repository;
  /** Why the live object could not be read. */
  failure?: string;
}

/** The live object with the declared values applied. Returns `undefined` if it is deleted, or just leaves the stack. */
export async function outcomeOf(
  session: Session,
  resource: PlannedResource,
  relations: Relations | undefined,
  now: number,
): Promise<Target | undefined> {
  const { kind, origin, options, inputs, prior } = resource;
  if (!inputs && !restoredValues(resource) && !kind.set) return undefined;
  const handle = new ResourceHandle(session, kind, inputs ?? prior?.inputs ?? {}, options);
  const live = await readLive(handle, resource);
  const { observed } = live;
  const failure = live.failure && (await isInNewRepository(resource, relations)) ? INHERITS : live.failure;
  const seen = observed ? fieldsSeenIn(observed, kind) : {};
  const set = kind.set && (await entriesAfter(resource, live, relations));
  const fields = set?.fields ?? valuesAfter(resource, seen, { isNew: !observed && failure === undefined, now });
  const unknownNow = (names: string[]): string | undefined => {
    const unread = names.filter((name) => !hasUnknown(inputs?.[name]));
    return unread.length > 0 ? (set?.failure ?? failure ?? (observed && whyHidden(observed, unread))) : undefined;
  };
  return {
    kind: kind.name,
    label: handle.label,
    name: nameIn(kind, fields),
    org: prior?.location.org ?? (handle.inputs.org as string | undefined) ?? handle.settings.org ?? "",
    repository: live.repository?.name ?? declaredRepository(handle.inputs) ?? ownRepository(kind, fields),
    builtIn: live.observed?.builtIn ?? false,
    fields,
    partial: (set ? set.failure : failure) !== undefined,
    lookups: failure === undefined ? relations?.lookups(kind, { fields, observed }, live.repository) : undefined,
    relations,
    whyUnknown: unknownNow,
    secrets: [
      ...textsIn(secretFields(kind, options).flatMap((name) => [inputs?.[name], prior?.inputs[name]])),
      ...credentialsIn(kind, fields),
    ],
    origin,
  };
}

async function isInNewRepository(
  { inputs, prior }: PlannedResource,
  relations: Relations | undefined,
): Promise<boolean> {
  if (prior || !relations || typeof inputs?.repository !== "string") return false;
  const index = await unlessFailed(relations.view.plannedRepositories());
  const repository = index?.all.find(({ planned }) => planned.some((each) => each.inputs === inputs));
  return repository !== undefined && !repository.live;
}

/** A set also keeps the live entries that it does not list. */
async function entriesAfter(
  resource: PlannedResource,
  { observed }: Live,
  relations: Relations | undefined,
): Promise<{ fields: Props; failure?: string }> {
  const hidden = observed && whyEntriesHidden(observed);
  if (hidden !== undefined || !relations) return { fields: {}, failure: hidden ?? `Its organization ${NOT_YET}` };
  try {
    return { fields: await relations.view.setAfter(resource) };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { fields: {}, failure: error.message };
  }
}

function declaredRepository({ repository }: Props): string | undefined {
  return typeof repository === "string" ? repository.split("/").at(-1) : undefined;
}

async function readLive(planned: ResourceHandle, { kind, prior, options }: PlannedResource): Promise<Live> {
  const handle = prior ? new ResourceHandle(planned.session, kind, prior.inputs, options) : planned;
  const { inputs } = handle;
  const address = [...identityInputs(kind), "adopt"];
  const isNew = !prior && !hasUnknown(inputs.connection) && !handle.adopts;
  if (address.some((name) => hasUnknown(inputs[name])))
    return isNew ? {} : { failure: `Which object it is ${NOT_YET}` };
  if (isNew && typeof inputs.repository !== "number") return {};
  try {
    const context = await handle.open(prior?.location, prior);
    context.look = "listed";
    const repository = kind.scope === "repository" ? context.repository : undefined;
    if (isNew) return { repository };
    // Only a listing gives every field of a setting. A list that is managed separately costs a request, and if it is
    // declared it replaces the live one anyway.
    const lists = kind.fields.filter(({ name, unordered }) => unordered && isKeptWhenOmitted(kind, name));
    const withoutLists = { ...inputs, ...Object.fromEntries(lists.map(({ name }) => [name, undefined])) };
    const observed =
      kind.nature === "setting" ? (await kind.list?.(context, {}, true))?.[0] : await kind.find(withoutLists, context);
    return { observed, repository };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { failure: (await handle.failure("read", error)).message.replace(`${handle.label}: cannot read: `, "") };
  }
}
