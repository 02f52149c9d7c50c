import { z } from "zod";

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface TypeOptions {
  /** Wraps the type of each list item and object member, as `pulumi.Input` must. */
  wrap?: (type: string) => string;
}

export const asInput = (type: string): string => `pulumi.Input<${type}>`;

/** `input` describes what may be given, and `output` what parsing makes of it. */
export function jsonSchemaOf(schema: z.core.$ZodType, io: "input" | "output"): JsonSchema {
  return z.toJSONSchema(schema, { io, unrepresentable: "any" });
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
    const comment = typeof member === "object" ? docComment(member.description, member.default) : "";
    return `${comment}${JSON.stringify(name)}${required.includes(name) ? "" : "?"}: ${wrap(typeOf(member, options))};`;
  });
  return members.join("\n");
}

export function typeOf(schema: JsonSchema | boolean | undefined, options: TypeOptions = {}): string {
  if (typeof schema !== "object") return "unknown";
  const { wrap = String } = options;
  const union = (types: string[]): string => [...new Set(types)].join(" | ");
  const flatten = (node: JsonSchema): JsonSchema[] => (node.anyOf ?? node.oneOf)?.flatMap(flatten) ?? [node];
  const choices = (schema.anyOf ?? schema.oneOf)?.flatMap(flatten);
  if (choices) return union(choices.map((choice) => typeOf(choice, options)));
  if (schema.enum) return union(schema.enum.map((value) => JSON.stringify(value)));
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (Array.isArray(schema.type)) return union(schema.type.map((type) => typeOf({ ...schema, type }, options)));
  switch (schema.type) {
    case "array":
      return `(${wrap(typeOf(Array.isArray(schema.items) ? undefined : schema.items, options))})[]`;
    case "object":
      return schema.properties
        ? `{\n${membersOf(schema, options)}\n}`
        : `Record<string, ${wrap(typeOf(schema.additionalProperties, options))}>`;
    case "integer":
      return "number";
    default:
      return schema.type ?? "unknown";
  }
}
