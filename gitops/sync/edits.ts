// Decides, for each resource that has drifted, what the files can keep of it.
import { filledIn, FromConfig, IdOf, placeholdersIn, type DataResource, type OrganizationData } from "../../datafiles";
import { differing, managedValue, nodeOf, remoteFields, same, UNKNOWN } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import { isIgnored, keepIgnored } from "../../provider/ignored";
import { parseInputs } from "../../provider/inputs";
import { isKeptWhenOmitted, type Field, type Kind } from "../../provider/kind";
import { formatPath } from "../../provider/paths";
import type { Path } from "../../provider/schema";
import type { State } from "../../provider/state";
import { fieldChange } from "../report/masking";
import { groupBy, type FieldChange, type Finding } from "../report/model";
import { pathChanges } from "../report/paths";
import type { StackResource } from "../stacks";
import { keyAfter, NewNames } from "./renames";
import { RULES } from "./rules";
import { isMovedTwice } from "./sets";
import { idOf, isGone, type Target } from "./targets";
import { mergeEdits } from "./three-way";
import { whyInvalid, whyUnwritable } from "./unwritable";

/** A resource of the files that differs from the server. */
export interface Drifted {
  target: Target;
  declared: DataResource;
  stored: StackResource;
  /** Absent if the object is gone. */
  live?: State;
  /** As `movedOut` gives them. */
  moved?: Props;
  /** As drift reports them. */
  findings: Finding[];
}

type Verdict = Omit<Finding, "subject">;
type Refusal = { reason: string };
type Merged = { value: unknown; conflicts: Path[] };
type Sides = Record<"files" | "deployed" | "live", Props>;

const UNDEPLOYED =
  "The files have an edit that is not deployed yet. `pulumi up --refresh` puts it in place of this one.";
const SECRET =
  "a secret cannot be read. Set the new value in the config, or let `pulumi up --refresh` write the old one.";
const FROM_CONFIG = "it comes from the stack's config. Set the new value there.";
const MOVED_TO_IGNORED = "a listed entry has moved here, and `ignoreChanges` has this input. Edit the files yourself.";
const UNREADABLE = "the server does not give a value that the files could hold. Edit them yourself.";

export class Edits {
  /** From the names in the files to those that were given by hand. */
  readonly newNames = new NewNames();
  readonly renamed = new Set<Target>();
  /** From the names in the state to those in the files. */
  private readonly namesInFiles = new NewNames();
  private readonly children: Map<DataResource | undefined, DataResource[]>;
  private readonly holders: Map<string, DataResource>;

  constructor(
    private readonly data: OrganizationData,
    private readonly deployed: Map<DataResource, StackResource>,
  ) {
    this.children = groupBy(data.resources, ({ parent }) => parent);
    this.holders = new Map(
      data.resources.flatMap((each) => [each.name, ...each.aliases].map((name) => [`${each.kind.name} ${name}`, each])),
    );
    for (const [{ kind, place, inputs }, stored] of deployed) {
      const { name = "", identity } = place.nameField ?? {};
      if (identity === "renamable") this.namesInFiles.add(kind, deployedInputs(stored)[name], inputs[name]);
    }
  }

  /** Changes the targets, which must come after their parents. */
  keep(all: Drifted[]): Map<Drifted, Verdict[]> {
    const verdicts = new Map<Drifted, Verdict[]>();
    for (const drifted of all) {
      const { target, live, stored } = drifted;
      if (isGone(target)) continue;
      const { unfinished, pending = [] } = stored.state.records;
      if (!live) verdicts.set(drifted, [this.keepDeletion(drifted)]);
      else if (unfinished || pending.length > 0) {
        verdicts.set(drifted, [
          { rule: RULES.notKept, message: "The last `pulumi up` wrote it only in part. Run that again." },
        ]);
      } else verdicts.set(drifted, this.keepValues(drifted, live));
    }
    return verdicts;
  }

  private keepDeletion({ target, declared }: Drifted): Verdict {
    if (this.isEdited(declared)) return { rule: RULES.conflict, message: `It was deleted. ${UNDEPLOYED}` };
    target.isGone = true;
    return { rule: RULES.removed };
  }

  /** Whether the files ask for a change of the object, or of one inside it. */
  private isEdited(resource: DataResource): boolean {
    const stored = this.deployed.get(resource);
    if (!stored) return true;
    const hidden = [...stored.secret, ...stored.undecrypted];
    const fields = remoteFields(resource.kind).filter(
      ({ name }) => resource.place.inputs.has(name) && !hidden.includes(name) && !isIgnored(stored.state.options, name),
    );
    const deployed = this.namesInFiles.respell(resource.kind, deployedInputs(stored));
    const edited = differing(fields, this.parsed(resource, resource.inputs), deployed);
    return edited.length > 0 || (this.children.get(resource) ?? []).some((child) => this.isEdited(child));
  }

  /** As an `up` would send them, but without config. */
  private parsed(resource: DataResource, inputs: Props): Props {
    const filled = filledIn(inputs, (placeholder) => {
      const target = placeholder instanceof IdOf ? this.data.targetOf(placeholder, resource) : undefined;
      const id = target && this.deployed.get(target)?.state.records.id;
      return id === undefined ? UNKNOWN : Number(id);
    });
    return parseInputs(resource.kind.fields, [], filled as Props).inputs;
  }

  private keepValues(drifted: Drifted, state: State): Verdict[] {
    const { target, declared, stored, moved = {}, findings } = drifted;
    const { kind, place, inputs: given } = declared;
    const sides: Sides = {
      files: this.parsed(declared, given),
      deployed: this.namesInFiles.respell(kind, { ...deployedInputs(stored), ...state.records.declared }),
      live: this.namesInFiles.respell(kind, { ...state.inputs, ...moved }),
    };
    const { files, deployed, live } = sides;
    const reported = findings.flatMap(({ changes = [] }) => changes);
    const isReplaced = kind.fields
      .filter(({ name, identity }) => identity === "fixed" && place.inputs.has(name) && !stored.secret.includes(name))
      .some((field) => !same(field, files[field.name], deployed[field.name]));
    if (isReplaced || isMovedTwice(kind, files, deployed, live)) {
      return [{ rule: RULES.conflict, message: UNDEPLOYED, changes: reported }];
    }

    const values = new Map(Object.entries(given));
    const [refused, conflicts]: [FieldChange[], FieldChange[]] = [[], []];
    const off = [...reported.map(({ field }) => field), ...Object.keys(moved)];
    for (const field of kind.fields.filter(({ name }) => off.includes(name))) {
      const { name } = field;
      // The files have stopped managing it, and an `up` leaves it as it is.
      if (!kind.set && files[name] === undefined && isKeptWhenOmitted(kind, name)) continue;
      const reason = whyUnread(field, drifted, state);
      const outcome = reason === undefined ? this.merge(declared, field, sides, state) : { reason };
      if ("reason" in outcome) refused.push({ field: name, note: outcome.reason });
      else {
        values.set(name, outcome.value);
        if (outcome.conflicts.length > 0) conflicts.push(conflictOf(field, files[name], live[name], outcome.conflicts));
      }
    }
    const next = withoutLapsed(kind, Object.fromEntries([...values].filter(([, value]) => value !== undefined)), sides);
    const invalid = whyInvalid(kind, next);
    // Half of a move between two lists would remove the entry.
    if (invalid || (kind.set && refused.length > 0)) {
      const changes = refused.length > 0 ? refused : reported.map(({ field }) => ({ field }));
      return [{ rule: RULES.notKept, message: invalid, changes }];
    }

    const after = this.parsed(declared, next);
    const kept = kind.fields
      .filter((field) => next[field.name] !== given[field.name] && !same(field, files[field.name], after[field.name]))
      .map((field) => changeOf(field, files[field.name], after[field.name]));
    if (kept.length > 0) this.take(target, declared, next);
    const verdicts: Verdict[] = [
      { rule: RULES.changed, changes: kept },
      { rule: RULES.notKept, changes: refused },
      { rule: RULES.conflict, message: UNDEPLOYED, changes: conflicts },
    ];
    return verdicts.filter(({ changes }) => changes?.length);
  }

  private merge(declared: DataResource, field: Field, sides: Sides, { options }: State): Merged | Refusal {
    const { name } = field;
    const [given, deployed, live] = [declared.inputs[name], sides.deployed[name], sides.live[name]];
    const files = keepIgnored(field, options, sides.files[name], live);
    const conflicts: Path[] = [];
    const value = mergeEdits(nodeOf(field), { given, files, deployed, live }, [name], conflicts);
    const inputs = { ...declared.inputs, [name]: value };
    // A default can take the place of a value that was cleared.
    const result = keepIgnored(field, options, this.parsed(declared, inputs)[name], live);
    const isLive = result === undefined || same(field, result, managedValue(field, result, live));
    if (!isLive && same(field, files, deployed)) return { reason: UNREADABLE };
    const isRenamed = field === declared.place.nameField && value !== given;
    const reason =
      whyUnwritable(declared.kind, field, inputs, given) ?? (isRenamed ? this.whyTaken(declared, value) : undefined);
    return reason === undefined ? { value, conflicts } : { reason };
  }

  private whyTaken(declared: DataResource, name: unknown): string | undefined {
    const renamed = { ...declared, key: keyAfter(declared, String(name)) };
    const holder = this.holders.get(idOf(renamed)) ?? declared;
    return holder === declared ? undefined : "the files give the new name to another one, now or as a former name.";
  }

  private take(target: Target, declared: DataResource, inputs: Props): void {
    const input = declared.place.nameField?.name ?? "";
    const [before, after] = [declared.inputs[input], inputs[input]];
    target.inputs = inputs;
    if (before === after || typeof after !== "string") return;
    target.key = keyAfter(declared, after);
    this.renamed.add(target);
    this.newNames.add(declared.kind, before, after);
  }
}

function deployedInputs({ state }: StackResource): Props {
  return { ...state.inputs, ...state.records.declared };
}

/** Why there is no live value to write. */
function whyUnread(
  { name, secret }: Field,
  { declared, stored, moved = {} }: Drifted,
  live: State,
): string | undefined {
  if (secret) return SECRET;
  const isFromConfig = placeholdersIn(declared.inputs[name]).some((each) => each instanceof FromConfig);
  if (isFromConfig || stored.secret.includes(name)) return FROM_CONFIG;
  if (name in moved && isIgnored(stored.state.options, name)) return MOVED_TO_IGNORED;
  return name in moved || live.records.declared?.[name] !== undefined ? undefined : UNREADABLE;
}

/** Without the inputs that the edit has made void, such as the options of something that was turned off. */
function withoutLapsed(kind: Kind, inputs: Props, sides: Sides): Props {
  const { failures, inputs: parsed } = parseInputs(
    kind.fields,
    kind.constraints ?? [],
    filledIn(inputs, () => UNKNOWN) as Props,
  );
  const lapsed = kind.fields.find((field) => {
    const { name, identity, holdsSecret } = field;
    const isBlamed = name in inputs && failures.some((failure) => failure.field === name);
    const isStale = same(field, parsed[name], sides.deployed[name]) || same(field, parsed[name], []);
    return isBlamed && isStale && !identity && !holdsSecret && same(field, sides.files[name], sides.deployed[name]);
  });
  if (!lapsed) return inputs;
  return withoutLapsed(
    kind,
    Object.fromEntries(Object.entries(inputs).filter(([name]) => name !== lapsed.name)),
    sides,
  );
}

function changeOf(field: Field, before: unknown, after: unknown): FieldChange {
  return { ...fieldChange(field.name, before, after, false), paths: pathChanges(field, before, after, false) };
}

function conflictOf(field: Field, files: unknown, live: unknown, paths: Path[]): FieldChange {
  const change = changeOf(field, files, live);
  const prefixes = paths.map(formatPath);
  const inside = change.paths?.filter(({ path }) => prefixes.some((prefix) => path.startsWith(prefix)));
  return { ...change, paths: inside?.length ? inside : change.paths };
}
