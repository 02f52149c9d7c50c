import { CharterError } from "../../api/errors";
import type { PlannedObject } from "../../provider/audit";
import { differing, hasUnknown, identityFields, remoteFields, UNKNOWN } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import { isKeptWhenOmitted, type Observed } from "../../provider/kind";
import type { Session } from "../../provider/session";
import { secretFields } from "../../provider/state";
import { ResourceHandle, textsIn } from "../../provider/handle";
import { credentialsIn, nameIn, ownRepository, type Target } from "../objects";

export interface PlannedResource extends PlannedObject {
  origin: Target["origin"];
}

interface Live {
  observed?: Observed;
  repository?: string;
  /** Why the live object could not be read. */
  failure?: string;
}

const NOT_YET = "is not known until the change is applied.";

/** The live object with the declared values applied. Returns `undefined` if it is deleted, or just leaves the stack. */
export async function outcomeOf(session: Session, resource: PlannedResource, now: number): Promise<Target | undefined> {
  const { kind, origin, options, inputs, prior } = resource;
  if (!inputs && !restoredValues(resource)) return undefined;
  const handle = new ResourceHandle(session, kind, inputs ?? prior?.inputs ?? {}, options);
  const live = await readLive(handle, resource);
  const visible = remoteFields(kind).filter(({ secret }) => !secret);
  const fields = {
    ...defined(live.observed?.values ?? {}),
    ...(live.observed?.facts as object),
    ...omittedFields(resource),
    ...defined(Object.fromEntries(visible.map(({ name }) => [name, inputs?.[name]]))),
    ...factsAfter(resource, live, now),
  };
  const unknownNow = (names: string[]): string =>
    live.failure !== undefined && names.some((name) => !hasUnknown(inputs?.[name]))
      ? live.failure
      : `${names.join(", ")} ${NOT_YET}`;
  return {
    kind: kind.name,
    label: handle.label,
    name: nameIn(kind, fields),
    org: prior?.location.org ?? (handle.inputs.org as string | undefined) ?? handle.settings.org ?? "",
    repository: live.repository ?? declaredRepository(handle.inputs) ?? ownRepository(kind, fields),
    builtIn: live.observed?.builtIn ?? false,
    fields,
    partial: live.failure !== undefined,
    whyUnknown: unknownNow,
    secrets: [
      ...textsIn(secretFields(kind, options).flatMap((name) => [inputs?.[name], prior?.inputs[name]])),
      ...credentialsIn(kind, fields),
    ],
    origin,
  };
}

function defined(values: Props): Props {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));
}

function declaredRepository({ repository }: Props): string | undefined {
  return typeof repository === "string" ? repository.split("/").at(-1) : undefined;
}

async function readLive(planned: ResourceHandle, { kind, prior, options }: PlannedResource): Promise<Live> {
  const handle = prior ? new ResourceHandle(planned.session, kind, prior.inputs, options) : planned;
  const { inputs } = handle;
  const address = ["org", "repository", "connection", "adopt", ...identityFields(kind).map(({ name }) => name)];
  const isNew = !prior && !hasUnknown(inputs.connection) && !handle.adopts;
  if (address.some((name) => hasUnknown(inputs[name])))
    return isNew ? {} : { failure: `Which object it is ${NOT_YET}` };
  if (isNew && typeof inputs.repository !== "number") return {};
  try {
    const context = await handle.open(prior?.location, prior);
    context.look = "listed";
    const repository = kind.scope === "repository" ? context.repository.name : undefined;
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

function restoredValues({ kind, inputs, prior }: PlannedResource): Props | undefined {
  return prior && kind.audit?.restoredValues?.(inputs ?? prior.inputs, prior.records.memo ?? {});
}

/** The values of the fields that the program stops declaring. Those that keep their live value are left out. */
function omittedFields(resource: PlannedResource): Props {
  const { kind, inputs, prior } = resource;
  const names = remoteFields(kind)
    .map(({ name }) => name)
    .filter((name) => prior?.inputs[name] !== undefined && inputs?.[name] === undefined);
  const restored = restoredValues(resource);
  if (!restored) {
    return Object.fromEntries(names.filter((name) => !isKeptWhenOmitted(kind, name)).map((name) => [name, undefined]));
  }
  return Object.fromEntries(names.map((name) => [name, restored[name] ?? UNKNOWN]));
}

function factsAfter({ kind, inputs = {}, prior }: PlannedResource, { observed, failure }: Live, now: number): Props {
  const declared = remoteFields(kind).filter(({ name }) => inputs[name] !== undefined);
  const changed = new Set(differing(declared, inputs, prior?.inputs ?? {}));
  const isNew = !observed && failure === undefined;
  return kind.audit?.factsAfter?.({ inputs, previous: prior?.inputs, changed, isNew, now }) ?? {};
}
