import { CharterError } from "../../api/errors";
import { differing, hasUnknown, identityFields, isRecord, remoteFields, UNKNOWN } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import type { Kind, Observed } from "../../provider/kind";
import type { Session } from "../../provider/session";
import { secretFields, type Options, type State } from "../../provider/state";
import { ResourceHandle, textsIn } from "../../provider/handle";
import { nameIn, type Target } from "../objects";

/** One object of a plan. A replacement is two: one that goes and one that comes. */
export interface PlannedResource {
  kind: Kind;
  origin: Target["origin"];
  options: Options;
  /** Absent for one that is deleted. */
  inputs?: Props;
  /** Absent for one that is created. */
  prior?: State;
}

interface Live {
  observed?: Observed;
  repository?: string;
  /** Why it is not known what the server has. */
  failure?: string;
}

const NOT_YET = "is not known until the change is applied.";
/** Lists that stay as they are on the server when they leave the program. */
const SURVIVING = ["repositories", "runners"];

/** The declared values over the live ones. Nothing for an object that will be gone, or no longer the stack's. */
export async function outcomeOf(session: Session, resource: PlannedResource, now: number): Promise<Target | undefined> {
  const { kind, origin, options, inputs, prior } = resource;
  if (!inputs && prior?.inputs.onDelete !== "restore") return undefined;
  const subject = new ResourceHandle(session, kind, inputs ?? prior?.inputs ?? {}, options);
  const live = await readLive(subject, resource);
  const visible = remoteFields(kind).filter(({ secret }) => !secret);
  const fields = {
    ...defined(live.observed?.values ?? {}),
    ...(live.observed?.facts as object),
    ...dropped(resource),
    ...defined(Object.fromEntries(visible.map(({ name }) => [name, inputs?.[name]]))),
    ...factsAfter(resource, live, now),
  };
  const unknownNow = (names: string[]): string =>
    live.failure !== undefined && names.some((name) => !hasUnknown(inputs?.[name]))
      ? live.failure
      : `${names.join(", ")} ${NOT_YET}`;
  return {
    kind: kind.name,
    label: subject.label,
    name: nameIn(fields),
    org: prior?.location.org ?? (subject.inputs.org as string | undefined) ?? subject.settings.org ?? "",
    repository: live.repository ?? spelledRepository(subject.inputs),
    builtIn: live.observed?.builtIn ?? false,
    fields,
    partial: live.failure !== undefined,
    whyUnknown: unknownNow,
    secrets: textsIn(secretFields(kind, options).flatMap((name) => [inputs?.[name], prior?.inputs[name]])),
    origin,
  };
}

function defined(values: Props): Props {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value != null));
}

function spelledRepository({ repository }: Props): string | undefined {
  return typeof repository === "string" ? repository.split("/").at(-1) : undefined;
}

async function readLive(planned: ResourceHandle, { kind, prior, options }: PlannedResource): Promise<Live> {
  const subject = prior ? new ResourceHandle(planned.session, kind, prior.inputs, options) : planned;
  const { inputs } = subject;
  const address = ["org", "repository", "connection", "adopt", ...identityFields(kind).map(({ name }) => name)];
  const isNew = !prior && !hasUnknown(inputs.connection) && !subject.adopts;
  if (address.some((name) => hasUnknown(inputs[name])))
    return isNew ? {} : { failure: `Which object it is ${NOT_YET}` };
  if (isNew && typeof inputs.repository !== "number") return {};
  try {
    const context = await subject.open(prior?.location, prior);
    context.look = "listed";
    const repository = kind.scope === "repository" ? context.repository.name : undefined;
    if (isNew) return { repository };
    // Only a listing gives every field of a setting. Declared lists would cost a request each, and replace the live ones.
    const observed =
      kind.nature === "setting"
        ? (await kind.list?.(context, {}, true))?.[0]
        : await kind.find({ ...inputs, repositories: undefined, runners: undefined }, context);
    return { observed, repository };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { failure: (await subject.failure("read", error)).message.replace(`${subject.label}: cannot read: `, "") };
  }
}

/** What becomes of the fields that leave the program. A setting keeps them unless told to restore; an object is reset. */
function dropped({ kind, inputs, prior }: PlannedResource): Props {
  const names = remoteFields(kind)
    .map(({ name }) => name)
    .filter((name) => prior?.inputs[name] !== undefined && inputs?.[name] === undefined);
  if (kind.nature !== "setting") {
    return Object.fromEntries(names.filter((name) => !SURVIVING.includes(name)).map((name) => [name, undefined]));
  }
  if ((inputs ?? prior?.inputs)?.onDelete !== "restore") return {};
  const before = prior?.records.memo?.before;
  return Object.fromEntries(names.map((name) => [name, (isRecord(before) ? before[name] : undefined) ?? UNKNOWN]));
}

/** The facts that a write changes. */
function factsAfter({ kind, inputs = {}, prior }: PlannedResource, { observed, failure }: Live, now: number): Props {
  if (kind.name === "CodeSecurityConfiguration") return { inUse: true };
  if (kind.name === "OrgWebhook") {
    // An unknown value may turn out to be none.
    if (inputs.secret !== undefined) return { hasSecret: hasUnknown(inputs.secret) ? UNKNOWN : true };
    const isNew = !observed && failure === undefined;
    return isNew || prior?.inputs.secret !== undefined ? { hasSecret: false } : {};
  }
  if (!/(Secret|Variable)$/.test(kind.name)) return {};
  const stamp = new Date(now).toISOString();
  if (!observed && failure === undefined) return { createdAt: stamp, updatedAt: stamp };
  const values = kind.fields.filter(({ name }) => /^(value|encryptedValue)$/.test(name) && inputs[name] !== undefined);
  return differing(values, inputs, prior?.inputs ?? {}).length > 0 ? { updatedAt: stamp } : {};
}
