import { CharterError } from "../../api/errors";
import type { Kind } from "../../provider/kind";
import type { SessionOptions } from "../../provider/session";
import type { DiskCache } from "../cache";
import type { Holder } from "../claims";
import type { Progress } from "../progress";
import { scrub } from "../report/masking";
import { bySubject, inOrder, type NotChecked, type Report } from "../report/model";
import { credentialsOf, secretsIn, handleOf, unreadableIn } from "../report/subjects";
import { count } from "../report/wording";
import { option, type ScopeOptions } from "../options";
import type { Stack, StackResource } from "../stacks";
import { holdersOf } from "../stacks/holders";
import { isMasked } from "../stacks/resource";
import { inspect, type Inspection } from "./inspect";
import { RULES } from "./rules";
import type { UnmanagedReport } from "./unmanaged";
import type { Attribution, Suspect } from "./who";

const MAX_NAMED = 10;

export interface ScanOptions extends ScopeOptions {
  /** Also report objects that no given stack declares, or that two do. */
  unmanaged?: boolean;
  /**
   * Patterns for unmanaged objects to leave out, such as `TMP_*` or `RepoSecret:web/*`, and for paths whose drift
   * to leave out, such as `OrgWebhook:*#events`.
   */
  ignore?: string[];
  /** Name who made each change, and when, from the audit log or else a ruleset's history. */
  who?: boolean;
}

export interface ScanRuntime extends Pick<SessionOptions, "env" | "clock" | "announce"> {
  cache?: DiskCache;
  progress?: Progress;
}

interface Entry {
  holder: Holder;
  resource: StackResource;
}

type Inspected = Entry & Inspection;

/** Compares the stacks with the server, and writes to neither. */
export async function scanDrift(stacks: Stack[], options: ScanOptions, scanRuntime: ScanRuntime = {}): Promise<Report> {
  const { progress, ...runtime } = scanRuntime;
  const { cache } = runtime;
  const holders = holdersOf(stacks, runtime);
  const { kinds, includes } = await filterOf(options);
  const ignored =
    options.ignore && (await import("./ignored-paths.js")).pathsToIgnore(options.ignore, options.unmanaged);
  const entries = holders.flatMap((holder) =>
    holder.stack.resources
      .filter((resource) => !resource.pendingDelete && includes(resource))
      .map((resource) => ({ holder, resource: ignored?.apply(resource) ?? resource })),
  );
  const scan = async (): Promise<[Inspected[], UnmanagedReport | undefined]> => {
    const search = await prepareSearch(holders, { ...options, ignore: ignored?.others }, progress);
    return [await inspectAll(entries, scanRuntime), await search?.()];
  };
  // If a resource with a secret field is skipped, any listing could hold that secret, so none is cached.
  const untraceable = stacks.some(({ resources }) =>
    resources.some((resource) => isMasked(resource) && (!resource.identified || resource.pendingDelete)),
  );
  const [inspections, unmanaged] = await (cache && untraceable ? cache.withhold(scan) : scan());
  const who = options.who ? await attribute(inspections, unmanaged, scanRuntime) : undefined;
  cache?.tidy();

  const parts = [...inspections, { ...unmanaged }];
  const gaps = [...stacks.flatMap(unreadableIn), ...parts.flatMap(({ notChecked = [] }) => notChecked)];
  const findings = parts
    .flatMap(({ findings = [] }) => findings)
    .map((finding) => (who ? { ...finding, who: who.authors.get(finding) ?? [] } : finding));
  const isWatched = (kind: Kind): boolean =>
    (unmanaged?.searched.includes(kind) ?? false) || stacks.some((stack) => holds(stack, kind));
  const undeclared = kinds?.filter((kind) => !isWatched(kind)) ?? [];
  const report: Report = {
    command: "drift",
    targets: stacks.map(({ name }) => name),
    clean: undeclared.length > 0 ? `No drift, but not watched: ${namesOf(undeclared)}` : "No drift",
    sides: ["declared", "live"],
    checked: inspections.filter(({ checked }) => checked).length,
    findings: inOrder(findings, Object.values(RULES)),
    notChecked: distinct(gaps).sort(bySubject),
    notes: [
      ...stacks.flatMap(stackNotes),
      ...new Set(holders.flatMap(({ session }) => [...session.notices])),
      ...kindNotes(kinds, undeclared),
      ...(ignored?.notes ?? []),
      ...unwatchedNotes(inspections),
      ...(unmanaged?.notes ?? []),
      ...(who?.notes ?? []),
      ...(cache?.notes ?? []),
    ],
  };
  return scrub(report, [
    ...stacks.flatMap(secretsIn),
    ...inspections.flatMap(({ secrets = [] }) => secrets),
    ...holders.flatMap(({ stack, session }) => credentialsOf(session, connectionsOf(stack))),
  ]);
}

/** Only the options `kinds` and `unmanaged` need every kind, so their modules load on demand. */
async function filterOf(
  options: ScanOptions,
): Promise<{ kinds?: Kind[]; includes: (resource: StackResource) => boolean }> {
  if (options.kinds === undefined) return { includes: () => true };
  const { isNamed, namedKinds, parseKinds } = await import("../selection.js");
  const named = parseKinds(options.kinds);
  return { kinds: namedKinds(options.kinds), includes: ({ kind, state }) => isNamed(named, kind, state.inputs) };
}

async function prepareSearch(
  holders: Holder[],
  options: ScanOptions,
  progress: Progress | undefined,
): Promise<(() => Promise<UnmanagedReport>) | undefined> {
  const session = holders[0]?.session;
  if (!options.unmanaged || !session) {
    const unused = (["org", "repositories", "ignore", "all"] as const).find(
      (name) => (options[name] ?? false) !== false,
    );
    if (unused)
      throw new CharterError(
        `${option(unused)} applies only to the search for unmanaged objects. Add ${option("unmanaged")}.`,
      );
    return undefined;
  }
  return (await import("./unmanaged.js")).prepareUnmanagedSearch(session, holders, options, progress);
}

/** Events can hold the name of any object, also one that is secret in a stack, so none is cached. */
async function attribute(
  inspections: Inspected[],
  unmanaged: UnmanagedReport | undefined,
  { cache, progress }: ScanRuntime,
): Promise<Attribution> {
  progress?.start("Reading the audit log");
  const { findAuthors } = await import("./who/index.js");
  const declared = inspections.flatMap(({ findings = [], holder, resource, live, moved }): Suspect[] =>
    findings
      .filter(({ rule }) => rule !== RULES.unmanageable)
      .map((finding) => ({ finding, holder, resource, live, moved })),
  );
  const find = (): Promise<Attribution> => findAuthors([...declared, ...(unmanaged?.suspects ?? [])]);
  return cache ? cache.withhold(find) : find();
}

async function inspectAll(entries: Entry[], { cache, progress }: ScanRuntime): Promise<Inspected[]> {
  progress?.start("Checking resources", entries.length);
  const inspected = async (entry: Entry): Promise<Inspected> => ({
    ...entry,
    ...(await inspect(entry.holder, entry.resource).finally(() => progress?.tick())),
  });
  const read = (some: Entry[]): Promise<Inspected[]> => Promise.all(some.map(inspected));
  const masked = entries.filter(({ resource }) => isMasked(resource));
  if (!cache || masked.length === 0) return read(entries);

  // These are read first, so the cache learns which replies to withhold. Repository lookups can still be cached.
  if (!masked.some(({ resource }) => resource.secret.includes("repository")))
    await Promise.allSettled(masked.map(open));
  const first = await cache.withhold(() => read(masked));
  return [...first, ...(await read(entries.filter(({ resource }) => !isMasked(resource))))];
}

async function open({ holder, resource }: Entry): Promise<void> {
  await handleOf(holder.session, resource).reopen(resource.state);
}

/** The scan and the search for unmanaged objects often report the same unreadable resource. */
function distinct(gaps: NotChecked[]): NotChecked[] {
  const keyOf = ({ subject, fields }: NotChecked): string =>
    JSON.stringify([subject.stack, subject.urn ?? subject.label, fields]);
  return [...new Map(gaps.toReversed().map((gap) => [keyOf(gap), gap])).values()];
}

function connectionsOf({ resources }: Stack): (string | undefined)[] {
  return resources.map(({ state }) => state.inputs.connection as string | undefined);
}

function stackNotes({ name, interrupted, undecryptedConfig, resources }: Stack): string[] {
  const replaced = resources.filter(({ pendingDelete }) => pendingDelete).length;
  return [
    interrupted && `An update of ${name} is running or was interrupted, so its state may be out of date.`,
    undecryptedConfig.length > 0 && `Not used, as ${name} holds it as ciphertext: ${undecryptedConfig.join(", ")}.`,
    replaced > 0 && `Skipped: ${count(replaced, "replaced resource")} of ${name} that the next \`up\` deletes.`,
  ].filter((note) => note !== false);
}

function holds({ resources, unreadable }: Stack, kind: Kind): boolean {
  return (
    resources.some((each) => each.kind === kind && !each.pendingDelete) ||
    unreadable.some((each) => each.kind === kind.name)
  );
}

function namesOf(kinds: Kind[]): string {
  return kinds.map(({ name }) => name).join(", ");
}

function kindNotes(kinds: Kind[] | undefined, undeclared: Kind[]): string[] {
  return [
    kinds !== undefined && `Only these kinds were checked: ${namesOf(kinds)}.`,
    undeclared.length > 0 && `Not watched, as no stack that was given declares one: ${namesOf(undeclared)}.`,
  ].filter((note) => note !== false);
}

function unwatchedNotes(inspections: Inspection[]): string[] {
  const labels = inspections.flatMap(({ unwatched }) => unwatched?.label ?? []).sort();
  if (labels.length === 0) return [];
  const named = labels.slice(0, MAX_NAMED).join(", ") + (labels.length > MAX_NAMED ? " and others" : "");
  return [
    `The value of ${count(labels.length, "secret")} is not watched, as none is declared or its drift is ignored: ${named}.`,
  ];
}
