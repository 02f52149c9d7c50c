import { z } from "zod";
import { marksOf, wrappedBy, type Marks, type Props } from "./fields";

/** The keys and list positions that lead to a value. */
export type Path = (string | number)[];

type Shape =
  /** `rest` is the node of any other key, where the schema allows those. */
  | { type: "object"; keys: Map<string, SchemaNode>; rest?: SchemaNode }
  | { type: "record"; entry: SchemaNode }
  | { type: "list"; entry: SchemaNode }
  | { type: "union"; options: SchemaNode[] }
  /** `values` are those of an enum or a literal. */
  | { type: "string" | "number" | "boolean"; values?: unknown[] }
  | { type: "any" };

/** A zod schema without its wrappers, with its marks. */
export type SchemaNode = Shape & { marks: Marks; optional: boolean; default?: unknown; description?: string };

/** An input, as far as this file needs it. */
interface Named {
  name: string;
  schema: z.core.$ZodType;
}

export interface MarkedValue {
  /** Starts with the name of the input. */
  path: Path;
  marks: Marks;
  value: unknown;
}

export function isRecord(value: unknown): value is Props {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const trees = new WeakMap<z.core.$ZodType, SchemaNode>();

export function treeOf(schema: z.core.$ZodType): SchemaNode {
  const tree = trees.get(schema) ?? readSchema(schema);
  trees.set(schema, tree);
  return tree;
}

function readSchema(schema: z.core.$ZodType): SchemaNode {
  const layers = [schema];
  for (let inner = wrappedBy(schema); inner; inner = wrappedBy(inner)) layers.push(inner);
  const hasDefault = layers.some((layer) => layer instanceof z.ZodDefault || layer instanceof z.ZodPrefault);
  return {
    ...shapeOf(layers.at(-1) ?? schema),
    marks: marksOf(schema),
    description: layers.map((layer) => z.globalRegistry.get(layer)?.description).find(Boolean),
    optional: hasDefault || layers.some((layer) => layer instanceof z.ZodOptional),
    default: hasDefault ? z.safeParse(schema, undefined).data : undefined,
  };
}

/** Marks inside these would be lost without a word. */
const UNSUPPORTED = [z.ZodLazy, z.ZodTuple, z.ZodIntersection, z.ZodMap, z.ZodSet];

function shapeOf(schema: z.core.$ZodType): Shape {
  if (schema instanceof z.ZodObject) {
    const keys = Object.entries<z.core.$ZodType>(schema.shape).map(([key, inner]) => [key, treeOf(inner)] as const);
    const { catchall } = schema.def;
    const rest = catchall && !(catchall instanceof z.ZodNever) ? treeOf(catchall) : undefined;
    return { type: "object", keys: new Map(keys), rest };
  }
  if (schema instanceof z.ZodArray) return { type: "list", entry: treeOf(schema.element) };
  if (schema instanceof z.ZodRecord) return { type: "record", entry: treeOf(schema.valueType) };
  if (schema instanceof z.ZodUnion) return { type: "union", options: schema.options.map(treeOf) };
  if (schema instanceof z.ZodEnum) return oneOf(schema.options);
  if (schema instanceof z.ZodLiteral) return oneOf([...schema.values]);
  const { type } = schema as z.ZodType;
  if (UNSUPPORTED.some((each) => schema instanceof each)) throw new Error(`An input cannot be a zod ${type}.`);
  return type === "string" || type === "number" || type === "boolean" ? { type } : { type: "any" };
}

function oneOf(values: unknown[]): Shape {
  const type = (["string", "number", "boolean"] as const).find((each) => values.every((one) => typeof one === each));
  return type ? { type, values } : { type: "any" };
}

/** The nodes directly below a node. */
export function childrenOf(node: SchemaNode): SchemaNode[] {
  if (node.type === "object") return [...node.keys.values(), ...(node.rest ? [node.rest] : [])];
  if (node.type === "union") return node.options;
  return "entry" in node ? [node.entry] : [];
}

/** The node of a key or a list position; `undefined` for one that the schema does not know. */
export function childAt(node: SchemaNode, step: string | number): SchemaNode | undefined {
  if (node.type === "object") return node.keys.get(String(step)) ?? node.rest;
  return "entry" in node ? node.entry : undefined;
}

/**
 * The option of a union that a value belongs to, with the marks of both; any other node is returned as it is.
 * It goes by shape and does not parse, as a live value may hold keys that we do not know, and a preview unknown values.
 */
export function nodeFor(node: SchemaNode, value: unknown): SchemaNode {
  if (node.type !== "union") return node;
  let best: SchemaNode | undefined;
  let bestFit = 0;
  for (const option of optionsOf(node)) {
    const optionFit = fit(option, value);
    if (optionFit > bestFit) [best, bestFit] = [option, optionFit];
  }
  return best ?? node;
}

const flattened = new WeakMap<SchemaNode, SchemaNode[]>();

/** The options of a union and of the unions in it, each with the union's marks and default. */
function optionsOf(node: SchemaNode): SchemaNode[] {
  if (node.type !== "union") return [node];
  const options =
    flattened.get(node) ??
    node.options
      .flatMap(optionsOf)
      .map((option) => ({ ...option, marks: { ...option.marks, ...node.marks }, default: node.default }));
  flattened.set(node, options);
  return options;
}

/** 0 if a value cannot be of a node. For an object, it grows with the keys that the two share. */
function fit(node: SchemaNode, value: unknown): number {
  if (node.type === "any") return 1;
  if (node.type === "union") return 0;
  if (node.type === "list") return Number(Array.isArray(value));
  if (node.type === "record") return Number(isRecord(value));
  if (node.type !== "object") return Number(typeof value === node.type && (node.values?.includes(value) ?? true));
  if (!isRecord(value)) return 0;
  let shared = 0;
  let missing = 0;
  for (const [key, child] of node.keys) {
    const held = value[key] ?? undefined;
    if (held === undefined) missing += Number(!child.optional);
    else if ("values" in child && child.values?.length === 1 && child.values[0] !== held) return 0;
    else shared += 1;
  }
  return shared === 0 && missing > 0 ? 0 : 1 + shared + 1 / (1 + missing);
}

/** The marks of a field and of all inside it. */
export function marksIn({ schema }: Pick<Named, "schema">): Marks[] {
  const below = (node: SchemaNode): Marks[] => [node.marks, ...childrenOf(node).flatMap(below)];
  return below(treeOf(schema)).filter((marks) => Object.keys(marks).length > 0);
}

/** Whether a node, or any node inside it, is marked secret. */
export function hasSecretMark(node: SchemaNode): boolean {
  return node.marks.secret === true || childrenOf(node).some(hasSecretMark);
}

/** The values in `inputs`, at any depth, whose marks are wanted. Outer ones come first; absent ones and `null` do not. */
export function markedValues(
  fields: readonly Named[],
  inputs: Props,
  wanted: (marks: Marks) => boolean,
): MarkedValue[] {
  const found: MarkedValue[] = [];
  const visit = (declared: SchemaNode | undefined, value: unknown, path: Path): void => {
    if (!declared || value === undefined || value === null) return;
    const node = nodeFor(declared, value);
    if (wanted(node.marks)) found.push({ path, marks: node.marks, value });
    for (const [step, inner] of entriesOf(value)) visit(childAt(node, step), inner, [...path, step]);
  };
  for (const { name, schema } of fields) visit(treeOf(schema), inputs[name], [name]);
  return found;
}

/** What a list or an object holds, by position or key. */
export function entriesOf(value: unknown): [string | number, unknown][] {
  if (Array.isArray(value)) return [...value.entries()];
  return isRecord(value) ? Object.entries(value) : [];
}
