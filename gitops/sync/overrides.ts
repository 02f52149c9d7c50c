// Edits one file so that, merged with its presets, it gives other values. The presets stay as they are.
import { isDeepStrictEqual } from "node:util";
import type { Form } from "../../datafiles/forms";
import { memberOf, membersOf, type Value } from "../../datafiles/values";
import { ownValue } from "../../provider/fingerprint";
import { isRecord, type Path } from "../../provider/schema";
import { groupBy } from "../report/model";
import { isDraftList, isDraftMap, newDraft, type Draft, type DraftMap, type Slot } from "./yaml/draft";

/** One map of a file. */
export class Overrides {
  /** The file's spelling of each key, where case does not matter. */
  private spellings?: Map<string, string>;
  private readonly inner = new Map<DraftMap, Overrides>();

  constructor(
    private readonly own: DraftMap,
    private readonly form: Form | undefined,
    /** What the presets have here. */
    private readonly inherited?: Value,
  ) {}

  /** The map at a path, which is made if the file lacks it. */
  at(path: Path): Overrides {
    return path.reduce<Overrides>((outer, step) => outer.child(String(step)), this);
  }

  inherits(path: Path): boolean {
    return path.reduce((value, step) => memberOf(value, String(step))?.value, this.inherited) !== undefined;
  }

  /** Both values are merged ones, as a file writes them. `undefined` is none. */
  change([step, ...rest]: Path, before: unknown, after: unknown): void {
    if (isDeepStrictEqual(before, after)) return;
    const key = String(step);
    const slot = this.slot(key);
    const form = this.formOf(key);
    const isShort = rest.length === 1 && rest[0] === form?.shorthand && typeof after === "string";
    if (isShort && typeof slot?.value !== "object") this.set(key, after);
    else if (rest.length > 0) {
      const child = this.child(key);
      child.change(rest, before, after);
      if (form?.namesEntries && child.own.pairs.size === 0) this.own.pairs.delete(this.spelled(key));
    } else if (after === undefined) this.remove(key);
    else if (!isRecord(after)) this.set(key, revised(slot?.value, before, after));
    else {
      const old = isRecord(before) ? before : {};
      const child = this.child(key);
      for (const name of keysOf(old, after)) child.change([name], ownValue(old, name), ownValue(after, name));
    }
  }

  remove(key: string): void {
    if (this.inherits([key])) this.set(key, null);
    else this.own.pairs.delete(this.spelled(key));
  }

  /** Gives the file's own entry another key, in its place. */
  rename(from: string, to: string): void {
    const slot = this.slot(from);
    if (!slot) return;
    this.own.pairs.delete(this.spelled(from));
    this.own.pairs.set(to, slot);
    this.spellings = undefined;
  }

  private child(key: string): Overrides {
    const [form, inherited] = [this.formOf(key), memberOf(this.inherited, key)?.value];
    const present = this.slot(key)?.value;
    const own = isDraftMap(present) ? present : { pairs: new Map<string, Slot>() };
    if (own !== present) {
      if (present !== undefined && present !== null && form?.shorthand)
        own.pairs.set(form.shorthand, { value: present });
      // What the file had taken away as a whole must not come back.
      else if (present !== undefined) for (const { key } of membersOf(inherited)) own.pairs.set(key, { value: null });
      this.set(key, own);
    }
    const child = this.inner.get(own) ?? new Overrides(own, form, inherited);
    this.inner.set(own, child);
    return child;
  }

  private formOf(key: string): Form | undefined {
    return this.form?.keys?.get(key) ?? this.form?.rest;
  }

  private spelled(key: string): string {
    if (!this.form?.caseless || this.own.pairs.has(key)) return key;
    this.spellings ??= new Map([...this.own.pairs.keys()].map((each) => [each.toLowerCase(), each]));
    return this.spellings.get(key.toLowerCase()) ?? key;
  }

  private slot(key: string): Slot | undefined {
    return this.own.pairs.get(this.spelled(key));
  }

  private set(key: string, value: Draft): void {
    this.own.pairs.set(this.spelled(key), { ...this.slot(key), value });
  }
}

function keysOf(...records: object[]): Set<string> {
  return new Set(records.flatMap((record) => Object.keys(record)));
}

/** A list, or something inside one, which no preset adds to. The parts that stay keep their source. */
function revised(draft: Draft | undefined, before: unknown, after: unknown): Draft {
  if (draft !== undefined && isDeepStrictEqual(before, after)) return draft;
  if (isDraftMap(draft) && isRecord(before) && isRecord(after)) {
    new Overrides({ pairs: new Map([["", { value: draft }]]) }, undefined).change([""], before, after);
    return draft;
  }
  if (!isDraftList(draft) || !Array.isArray(before) || !Array.isArray(after)) return newDraft(after);
  const positions = groupBy([...before.keys()].reverse(), (index) => JSON.stringify(before[index]));
  const partners = after.map((item) => positions.get(JSON.stringify(item))?.pop());
  // A map that has no equal at its position on either side was edited.
  const taken = new Set(partners);
  const items = after.map((item, index): Slot => {
    const from = partners[index] ?? (isRecord(item) && !taken.has(index) ? index : -1);
    const slot = draft.items[from];
    return slot ? { ...slot, value: revised(slot.value, before[from], item) } : { value: newDraft(item) };
  });
  return { ...draft, items };
}
