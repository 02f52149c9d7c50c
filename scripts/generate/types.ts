import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface TypeOptions {
  /** Wraps the type of each list item and object member, as `pulumi.Input` must. */
  wrap?: (type: string) => string;
}

export const asInput = (type: string): string => `pulumi.Input<${type}>`;

/** `input` describes what may be given, and `output` what parsing makes of it. */
export function jsonSchemaOf(
  schema: z.core.$ZodType,
  io: "input" | "output",
  annotate?: (inner: z.core.$ZodType, json: JsonSchema) => void,
): JsonSchema {
  return z.toJSONSchema(schema, {
    io,
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }) => annotate?.(zodSchema, jsonSchema),
  });
}

/** The options of a union, or else the schema itself. */
export function choicesOf(schema: JsonSchema): JsonSchema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(choicesOf) ?? [schema];
}

/** `.nullable()` after `field()` leaves the description on the inner schema. */
export function descriptionOf(schema: JsonSchema): string | undefined {
  const [only, ...others] = choicesOf(schema).filter(({ type }) => type !== "null");
  return schema.description ?? (others.length === 0 ? only?.description : undefined);
}

/** A comment for the editor to show, or nothing when there is nothing to say. */
export function docComment(description: string | undefined, defaultValue?: unknown): string {
  const paragraphs = [description, defaultValue === undefined ? "" : `@default ${JSON.stringify(defaultValue)}`];
  const lines = paragraphs.filter(Boolean).join("\n").replaceAll("*/", "*\\/").split("\n").flatMap(wrapLine);
  if (lines.length > 1) return `/**\n${lines.map((line) => ` * ${line}`.trimEnd()).join("\n")}\n */\n`;
  return lines[0] ? `/** ${lines[0]} */\n` : "";
}

function wrapLine(line: string): string[] {
  return line.match(/\S.{0,108}(?=\s|$)|\S+/g) ?? [""];
}

/** The members of an object type, one to a line, with their comments. */
export function membersOf({ properties = {}, required = [] }: JsonSchema, options: TypeOptions = {}): string {
  const { wrap = String } = options;
  const members = Object.entries(properties).map(([name, member]) => {
    if (member === false) return `${JSON.stringify(name)}?: never;`;
    const comment = typeof member === "object" ? docComment(descriptionOf(member), member.default) : "";
    return `${comment}${JSON.stringify(name)}${required.includes(name) ? "" : "?"}: ${wrap(typeOf(member, options))};`;
  });
  return members.join("\n");
}

export function typeOf(schema: JsonSchema | boolean | undefined, options: TypeOptions = {}): string {
  if (typeof schema !== "object") return "unknown";
  const { wrap = String } = options;
  const union = (types: string[]): string => [...new Set(types)].join(" | ");
  if (schema.anyOf ?? schema.oneOf) return union(exclusive(choicesOf(schema)).map((choice) => typeOf(choice, options)));
  if (schema.enum) return union(schema.enum.map((value) => JSON.stringify(value)));
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (Array.isArray(schema.type)) return union(schema.type.map((type) => typeOf({ ...schema, type }, options)));
  switch (schema.type) {
    case "array":
      return `(${wrap(typeOf(Array.isArray(schema.items) ? undefined : schema.items, options))})[]`;
    case "object":
      return objectType(schema, options);
    case "integer":
      return "number";
    default:
      return schema.type ?? "unknown";
  }
}

function objectType(schema: JsonSchema, options: TypeOptions): string {
  const { properties, propertyNames, additionalProperties, required } = schema;
  // To TypeScript, `{}` is any value.
  if (properties && Object.keys(properties).length === 0 && additionalProperties === false)
    return "Record<string, never>";
  if (properties) return `{\n${membersOf(schema, options)}\n}`;
  const value = (options.wrap ?? String)(typeOf(additionalProperties, options));
  if (typeof propertyNames !== "object" || !propertyNames.enum) return `Record<string, ${value}>`;
  const record = `Record<${typeOf(propertyNames)}, ${value}>`;
  return required?.length ? record : `Partial<${record}>`;
}

/** TypeScript lets a value mix the keys of a union's objects, unless each rules out those of the others. */
function exclusive(choices: JsonSchema[]): JsonSchema[] {
  const keys = choices.flatMap(({ properties = {} }) => Object.keys(properties));
  return choices.map((choice) => {
    const { properties, additionalProperties, title } = choice;
    if (!properties || additionalProperties !== false || title) return choice;
    const foreign = keys.filter((key) => !(key in properties)).map((key) => [key, false] as const);
    return { ...choice, properties: { ...properties, ...Object.fromEntries(foreign) } };
  });
}
