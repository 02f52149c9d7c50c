// What may be written at each point of a file. Both the reader and the JSON Schema follow it.
import type { Marks } from "../provider/fields";
import type { Referent } from "../provider/referent";
import type { SchemaNode } from "../provider/schema";

/** The options of a union are joined: the kind's own schema judges the merged value later. */
export interface Form {
  description?: string;
  /** Any text, number or boolean, in addition to the `choices`. */
  text?: boolean;
  number?: boolean;
  boolean?: boolean;
  choices?: unknown[];
  list?: Form;
  keys?: Map<string, Form>;
  /** The form of any other key. */
  rest?: Form;
  /** Keys that differ only in case are one. */
  caseless?: boolean;
  /** Its keys name resources, and do not become part of an input. */
  namesEntries?: boolean;
  /** Why a key that its author may expect is not allowed. */
  refused?: Map<string, string>;
  /** The key that a value belongs under, if it stands in place of the map. */
  shorthand?: string;
  referent?: Referent;
  /** It can be `fromConfig`. The server keeps a `sealed` value to itself; someone can read an `exposed` one. */
  config?: "sealed" | "exposed";
  secret?: boolean;
  localFile?: boolean;
}

const ANYTHING: Form = { text: true, number: true, boolean: true };
ANYTHING.list = ANYTHING.rest = ANYTHING;

function optionsOf(node: SchemaNode): SchemaNode[] {
  return node.type === "union" ? [node, ...node.options.flatMap(optionsOf)] : [node];
}

/** The form of a value that fits any of the nodes. `outer` has the marks that also hold for all inside a value. */
export function formOf(nodes: SchemaNode[], outer: Marks = {}): Form {
  const options = nodes.flatMap(optionsOf);
  const description = options.find((option) => option.description)?.description;
  const marks = options.reduce<Marks>((all, option) => ({ ...option.marks, ...all }), {});
  const { refersTo, secret, forwarded, local } = { ...outer, ...marks };
  if (!secret && options.some(({ type }) => type === "any")) return { ...ANYTHING, description };
  const inner = (some: SchemaNode[]): Form | undefined =>
    some.length > 0 ? formOf(some, { refersTo, secret, forwarded, local }) : undefined;
  const isFree = (type: SchemaNode["type"]): boolean =>
    options.some((option) => option.type === type && !("values" in option && option.values));

  const objects = options.filter((option) => option.type === "object");
  const names = new Set(objects.flatMap(({ keys }) => [...keys.keys()]));
  const under = (name: string): SchemaNode[] => objects.flatMap(({ keys }) => keys.get(name) ?? []);
  const rests = [
    ...objects.flatMap(({ rest }) => rest ?? []),
    ...options.flatMap((option) => (option.type === "record" ? option.entry : [])),
  ];
  const choices = options.flatMap((option) =>
    "values" in option && option.type !== "boolean" ? (option.values ?? []) : [],
  );
  const text = isFree("string");
  const takesConfig = text && !refersTo && !marks.localFile && (secret ?? !local);
  return {
    description,
    text,
    number: isFree("number"),
    boolean: options.some(({ type }) => type === "boolean"),
    choices: [...new Set(choices)],
    list: inner(options.flatMap((option) => (option.type === "list" ? option.entry : []))),
    keys: objects.length > 0 ? new Map([...names].map((name) => [name, inner(under(name)) ?? {}])) : undefined,
    rest: inner(rests),
    caseless: objects.length === 0 && (marks.caseless ?? marks.keysReferTo !== undefined),
    referent: refersTo,
    config: takesConfig ? (secret && !forwarded ? "sealed" : "exposed") : undefined,
    secret,
    localFile: marks.localFile,
  };
}

export function takesMap({ keys, rest }: Form): boolean {
  return keys !== undefined || rest !== undefined;
}

/** A reference is read as a name, even `007`, so its id is written `{ id: 7 }`. */
export function takesId({ referent, text, number }: Form): boolean {
  return Boolean(referent && text && number);
}

/** An input that takes only an id can also name an entry of the files, which has no id yet. */
export function takesEntryName({ referent, text, number }: Form): boolean {
  return Boolean(referent?.kind && !text && number);
}
