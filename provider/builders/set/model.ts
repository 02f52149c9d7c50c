import type { z } from "zod";
import { printable } from "../../../api/text";
import { managedValue, same } from "../../compare";
import type { Context } from "../../context";
import type { Props } from "../../fields";
import { fieldsOf, type Failure, type Field } from "../../kind";
import type { Referent } from "../../referent";
import { StrangerError } from "../../resolver";
import { isRecord, marksIn } from "../../schema";
import type { LiveEntry, SetBehaviour } from "./definition";
import type { Entry } from "./layouts";

const referents = new WeakMap<Field, Referent | undefined>();

/** What the entries of an input refer to; `undefined` for entries that go by name. */
export function referentOf(fields: Field[], input: string): Referent | undefined {
  const field = fields.find(({ name }) => name === input);
  if (!field) return undefined;
  if (!referents.has(field))
    referents.set(field, marksIn(field).find(({ refersTo }) => refersTo?.find !== undefined)?.refersTo);
  return referents.get(field);
}

export function quoted({ input, name }: Entry): string {
  return `${input}: "${printable(String(name))}"`;
}

/** How the entries of one kind of set are found in its inputs, told apart and compared. */
export class SetModel {
  readonly inputs: string[];
  readonly fields: Field[];

  constructor(
    readonly behaviour: SetBehaviour,
    shape: z.ZodRawShape,
  ) {
    this.inputs = Object.keys(behaviour.entries);
    this.fields = fieldsOf(shape).filter(({ name }) => this.inputs.includes(name));
  }

  entriesIn(inputs: Props): Entry[] {
    return Object.entries(this.behaviour.entries).flatMap(([input, layout]) =>
      layout.read(inputs[input]).map((entry) => ({ ...entry, input })),
    );
  }

  /** The value of `input` that lists those of the entries which belong there. */
  valueOf(input: string, entries: Entry[]): unknown {
    return this.behaviour.entries[input]?.write(entries.filter((entry) => entry.input === input));
  }

  isSecret(context: Context): boolean {
    return this.inputs.some((input) => context.isSecret(input));
  }

  isReference(input: string): boolean {
    return referentOf(this.fields, input) !== undefined;
  }

  /** Inputs that refer to the same sort of thing share their keys, so that an entry can move between them. */
  keyOf({ input, name, id }: Pick<LiveEntry, "input" | "id"> & Pick<Entry, "name">): string {
    const referent = referentOf(this.fields, input);
    const group = this.inputs.find((other) => referentOf(this.fields, other) === referent);
    if (referent) return JSON.stringify([group, id ?? (typeof name === "string" ? name.toLowerCase() : name)]);
    return JSON.stringify([group, this.behaviour.caseless ? String(name).toLowerCase() : name]);
  }

  /** Spares a request for each listed entry that the set has already. */
  learn({ input, id, name }: LiveEntry, context: Context): void {
    if (id !== undefined) referentOf(this.fields, input)?.learn?.({ id, name }, context);
  }

  /** The key that the server's entry has; `undefined` for a reference to something that cannot be found. */
  async resolve(entry: Entry, context: Context): Promise<string | undefined> {
    const referent = referentOf(this.fields, entry.input);
    if (!referent) return this.keyOf(entry);
    const found = await context.refs(referent).find(entry.name).catch(unlessStranger);
    return found && this.keyOf({ ...entry, id: found.id });
  }

  /** Throws the error that says why a reference cannot be found. */
  async requireReferent({ input, name }: Entry, context: Context): Promise<void> {
    const referent = referentOf(this.fields, input);
    if (referent) await context.refs(referent).get(name);
  }

  /** The live entry in the program's terms: a reference keeps its declared name or id, and a value only its declared keys. */
  asDeclared(entry: Entry, live: LiveEntry): Entry {
    const told = live.value;
    const value =
      isRecord(entry.value) && isRecord(told)
        ? Object.fromEntries(Object.entries(entry.value).map(([key, wanted]) => [key, keptOr(told[key], wanted)]))
        : keptOr(told, entry.value);
    return { ...entry, input: live.input, name: this.isReference(entry.input) ? entry.name : live.name, value };
  }

  matches(entry: Entry, live: LiveEntry): boolean {
    if (this.behaviour.satisfies?.(entry, live)) return true;
    const actual = this.asDeclared(entry, live);
    if (actual.input !== entry.input || actual.name !== entry.name) return false;
    return this.isAsDeclared(entry.input, this.valueOf(entry.input, [entry]), this.valueOf(entry.input, [actual]));
  }

  isAsDeclared(input: string, declared: unknown, live: unknown): boolean {
    const field = this.fields.find(({ name }) => name === input);
    return field !== undefined && same(field, declared, managedValue(field, declared, live));
  }

  /** A former name counts as a mention too, as the rename would take another entry's place. */
  duplicateIn(inputs: Props): Failure | undefined {
    const seen = new Map<string, Entry>();
    for (const entry of this.entriesIn(inputs)) {
      for (const name of [entry.name, ...(entry.formerNames ?? [])]) {
        const key = this.keyOf({ input: entry.input, name });
        const first = seen.get(key);
        if (first && first !== entry) return { field: entry.input, reason: this.twice(first, entry, inputs) };
        seen.set(key, entry);
      }
    }
    return undefined;
  }

  /** Gives positions, as a failure of `check` never quotes a value. */
  private twice(first: Entry, second: Entry, inputs: Props): string {
    const position = ({ input, name }: Entry, which: "indexOf" | "lastIndexOf"): number => {
      const names = this.entriesIn(inputs).flatMap((entry) => (entry.input === input ? entry.name : []));
      return names[which](name) + 1;
    };
    const pair = `its entry ${position(second, "lastIndexOf")} and entry ${position(first, "indexOf")} of ${first.input}`;
    return `${pair} have the same name${(first.formerNames ?? second.formerNames) ? " or former name" : ""}. List it once`;
  }
}

/** Whoever has taken a listed name is not the listed entry. A write fails for it. */
function unlessStranger(error: unknown): undefined {
  if (error instanceof StrangerError) return undefined;
  throw error;
}

/** What the server does not tell is not compared. */
function keptOr(told: unknown, wanted: unknown): unknown {
  return told === undefined || wanted === undefined ? wanted : told;
}
