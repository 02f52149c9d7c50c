// The unmanaged objects that were named, as new targets or as new entries of a set.
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { locate, type DataLocation } from "../../datafiles";
import type { LiveEntry } from "../../provider/builders/set";
import { identityFields, nodeOf } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import type { Item } from "../../provider/inventory";
import type { Kind } from "../../provider/kind";
import { declarablePart } from "../../provider/live-values";
import { isRecord } from "../../provider/schema";
import type { Holder } from "../claims";
import { dataEntries } from "../export/data/entries";
import { withNames } from "../export/names";
import { select } from "../export/select";
import { ignoring } from "../ignore";
import { option, type ScopeOptions } from "../options";
import type { Progress } from "../progress";
import { groupBy, type Finding, type NotChecked } from "../report/model";
import { describeResource } from "../report/subjects";
import { capitalized } from "../report/wording";
import { inventoryProgress, orgOf, resolveScope } from "../scope";
import { canBeUnmanaged, findUnmanaged } from "../unmanaged";
import { RULES } from "./rules";
import { idOf, isGone, type Target } from "./targets";
import { whyInvalid, whyUnwritable } from "./unwritable";

export interface AddOptions extends Pick<ScopeOptions, "kinds" | "repositories"> {
  /** Patterns for the unmanaged objects and entries to take into the files, such as `RepoVariable:web/*`. */
  add?: string[];
}

export type Addition = Finding & { target?: Target };

/** Searches the organization of the files. What any of the `holders` declares is not unmanaged. */
export async function findNamed(
  { session, stack }: Holder,
  holders: Holder[],
  org: string | undefined,
  { add = [], kinds, repositories }: AddOptions,
  progress: Progress,
): Promise<{ items: Item[]; notChecked: NotChecked[] }> {
  const tests = add.map((pattern) => ({ pattern, matches: ignoring([pattern], "add") }));
  const wanted = { org: orgOf(session, { org }, [stack]), all: kinds === undefined, kinds, repositories };
  const scope = await resolveScope(session, wanted, { wanted: canBeUnmanaged });
  const onProgress = inventoryProgress(progress, scope.org);
  const { items, unmanaged, doubts, unreadable } = await findUnmanaged(session, scope, holders, {
    detailed: true,
    onProgress,
  });
  const unused = tests.find(({ matches }) => ![...items, ...unmanaged].some(matches));
  if (unused && unreadable.length === 0) {
    const hint = repositories === undefined ? ` To search repositories too, give ${option("repositories")}.` : "";
    throw new CharterError(`${option("add")} "${printable(unused.pattern)}" matches no unmanaged object.${hint}`);
  }
  // Any object of its kind may belong to a resource whose state is damaged.
  const unknowable = new Set(holders.flatMap((holder) => holder.stack.unreadable.map(({ kind }) => kind)));
  return {
    items: unmanaged.filter((item) => !unknowable.has(item.kind.name) && tests.some(({ matches }) => matches(item))),
    notChecked: [
      ...doubts.map(({ stack, resource, reason }) => ({ subject: describeResource(session, stack, resource), reason })),
      ...unreadable.map(({ label, kind, reason }) => ({
        subject: { label: `Unmanaged ${label}`, kind: kind.name },
        reason,
      })),
    ],
  };
}

export class Additions {
  /** By the name that it would have without labels, which tells what object it manages. */
  private readonly byObject = new Map<string, Target>();
  private readonly ids = new Set<string>();

  /** New ones are appended to `targets`. */
  constructor(private readonly targets: Target[]) {
    for (const target of targets) if (!isGone(target)) this.note(target);
  }

  add(items: Item[]): Addition[] {
    const { adoptions, leftOut } = select(items.filter(({ entry }) => entry === undefined));
    // Parents first.
    const objects = dataEntries(withNames(adoptions)).toSorted((a, b) => depthOf(a.location) - depthOf(b.location));
    const sets = groupBy(
      items.filter(({ entry }) => entry !== undefined),
      ({ key }) => key,
    );
    return [
      ...leftOut.map(({ item, reason }) => refusal(item, capitalized(reason))),
      ...objects.flatMap(({ resource: { item, inputs: live, protect }, inputs, config }) => {
        if (this.find(item.kind, inputs)) return [];
        const options = { adopt: true, ...(protect && { protect }) };
        const reason =
          whyNot(item.kind, live, {}) ?? (config.size > 0 ? "It holds what looks like a credential." : undefined);
        return outcome([item], reason ?? this.declare(item.kind, inputs, options));
      }),
      ...[...sets.values()].flatMap((entries) => this.addEntries(entries)),
    ];
  }

  private addEntries(items: Item[]): Addition[] {
    const [first] = items;
    const set = first?.kind.set;
    if (!set) return [];
    const { kind, facts, repository } = first;
    const identity = Object.fromEntries(identityFields(kind).map(({ name }) => [name, first.inputs[name]]));
    const address = { ...identity, ...(repository && { repository: repository.name }) };
    const present = this.find(kind, address);
    const before: Props = present?.inputs ?? address;
    const keyOf = (input: unknown, name: unknown): string => JSON.stringify([input, String(name).toLowerCase()]);
    const listed = new Set(set.entriesIn(before).map(({ input, name }) => keyOf(input, name)));
    const due = items.filter(({ entry, entryInput }) => !listed.has(keyOf(entryInput, entry)));
    const named = new Set(due.map(({ entry, entryInput }) => keyOf(entryInput, entry)));
    const inputs = { ...before };
    for (const field of kind.fields.filter(({ name }) => due.some(({ entryInput }) => entryInput === name))) {
      const { name: input } = field;
      // Once an input is given, `exclusive` removes all that it does not list.
      const takesAll = before.exclusive === true && before[input] === undefined;
      const added = (facts as { entries: LiveEntry[] }).entries.filter(
        (each) => takesAll || named.has(keyOf(each.input, each.name)),
      );
      inputs[input] = joined(before[input], declarablePart(nodeOf(field), set.valueOf(input, added)));
    }
    if (due.length === 0) return [];
    const reason = whyNot(kind, inputs, before) ?? whyInvalid(kind, inputs);
    if (present && !reason) present.inputs = inputs;
    return outcome(due, reason ?? present ?? this.declare(kind, inputs));
  }

  /** The new target, or why there can be none. */
  private declare(kind: Kind, inputs: Props, options?: Props): Target | string {
    const location = locate(kind, inputs);
    if (!location) return "Data files cannot hold it.";
    const { place, path, file } = location;
    const above = place.parent;
    const parent =
      above && this.find(above.kind, { ...inputs, [above.nameField?.name ?? ""]: inputs[place.parentInput ?? ""] });
    if (above && !parent) return `Its ${above.kind.name} is not in the files. Name that too, unless code declares it.`;
    const keys = {
      files: file.replace(/^.*\/|\.yaml$/g, ""),
      entries: String(path.at(-1)),
      single: undefined,
      spread: undefined,
    };
    const target = { place, parent, key: keys[place.style], inputs, options };
    if (this.ids.has(idOf(target))) return "The files have another entry under its name.";
    this.targets.push(target);
    this.note(target);
    return target;
  }

  private find(kind: Kind, inputs: Props): Target | undefined {
    return this.byObject.get(objectOf(kind, inputs));
  }

  private note(target: Target): void {
    this.byObject.set(objectOf(target.place.kind, target.inputs), target);
    this.ids.add(idOf(target));
  }
}

function objectOf(kind: Kind, inputs: Props): string {
  return `${kind.name} ${locate(kind, inputs)?.name ?? ""}`;
}

function depthOf({ name }: DataLocation): number {
  return name.split("/").length;
}

/** The entries of both values of a set's input. */
function joined(a: unknown, b: unknown): unknown {
  if (Array.isArray(a) && Array.isArray(b)) return [a, b].flat();
  if (!isRecord(a) || !isRecord(b)) return b;
  const lists = Object.entries(b).map(([key, value]) => [key, Object.hasOwn(a, key) ? joined(a[key], value) : value]);
  return { ...a, ...Object.fromEntries(lists) };
}

function whyNot(kind: Kind, inputs: Props, before: Props): string | undefined {
  for (const field of kind.fields.filter(({ name }) => inputs[name] !== before[name])) {
    const reason = whyUnwritable(kind, field, inputs, before[field.name]);
    if (reason) return `${field.name}: ${reason}`;
  }
  return undefined;
}

function refusal({ label, kind }: Item, message: string): Addition {
  return { rule: RULES.notKept, subject: { label, kind: kind.name }, message };
}

function outcome(items: Item[], result: Target | string): Addition[] {
  return items.map((item) =>
    typeof result === "string"
      ? refusal(item, result)
      : { rule: RULES.added, subject: { label: item.label, kind: item.kind.name }, target: result },
  );
}
