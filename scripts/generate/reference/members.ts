import type { z } from "zod";
import { type Access, describeEdition } from "../../../provider/access";
import { marksOf } from "../../../provider/fields";
import type { Field } from "../../../provider/kind";
import { choicesOf, descriptionOf, jsonSchemaOf, type JsonSchema, typeOf } from "../types";

export const code = (text: string): string => `\`${text}\``;

/** The objects that a schema can be, or be a list or a record of. */
function objectsIn(schema: JsonSchema | boolean | undefined): JsonSchema[] {
  if (typeof schema !== "object") return [];
  return choicesOf(schema).flatMap((choice): JsonSchema[] =>
    choice.properties
      ? [choice]
      : [choice.items, choice.additionalProperties].flat().flatMap((each) => objectsIn(each)),
  );
}

/** Puts what the marks mean for a user into the JSON schema. */
function noteMarks(schema: z.core.$ZodType, json: JsonSchema): void {
  const { secret, unordered, keyedBy, closed } = marksOf(schema);
  const notes = [
    secret && "secret",
    keyedBy ? `in any order, one for each ${code(keyedBy)}` : unordered && "in any order",
    closed && "a key that is left out is off",
  ].filter(Boolean);
  if (notes.length > 0) json.$comment = notes.join(", ");
}

/** A type on one line. An object goes by its name, as its members are listed apart. */
export function shortType(schema: JsonSchema): string {
  const named: unknown = JSON.parse(JSON.stringify(schema), (_, node: JsonSchema | null) =>
    node?.type === "object" && node.properties ? { type: node.title ?? "{…}" } : node,
  );
  return typeOf(named as JsonSchema)
    .replaceAll("{…}", "object")
    .replace(/\((\w+)\)\[\]/g, "$1[]");
}

/** A list item for a member, with items under it for its own members. */
export function memberItem(name: string, schema: JsonSchema, notes: (string | false | undefined)[] = []): string {
  const facts = [
    code(shortType(schema)),
    ...notes,
    schema.$comment,
    schema.default !== undefined && `default ${code(JSON.stringify(schema.default))}`,
  ];
  const line = item(`${code(name)} (${facts.filter(Boolean).join(", ")})`, descriptionOf(schema));
  const objects = objectsIn(schema);
  const inner = objects.length > 1 ? objects.map(optionItem) : objects.flatMap(keyItems);
  return [line, ...inner.map(indent)].join("\n");
}

const indent = (text: string): string => text.replace(/^/gm, "  ");

function item(head: string, description: string | undefined): string {
  return `- ${head}${description ? `: ${description}` : ""}`.replace(/\s*\n\s*/g, " ");
}

function keyItems({ properties = {}, required = [] }: JsonSchema): string[] {
  return Object.entries(properties).map(([key, member]) =>
    memberItem(key, member as JsonSchema, [required.includes(key) && "required"]),
  );
}

/** One of the objects of a union, named by the keys that it must have. */
function optionItem(option: JsonSchema, index: number): string {
  const shape = option.required?.length ? code(`{ ${option.required.join(", ")} }`) : "an object";
  return [item(`${index === 0 ? "Either" : "Or"} ${shape}`, option.description), ...keyItems(option).map(indent)].join(
    "\n",
  );
}

export function inputItem({ name, schema, identity }: Field, neverReplaced?: string): string {
  const required = !schema.safeParse(undefined).success;
  const notes = [
    required && "required",
    identity === "fixed" && (neverReplaced ? "cannot change" : "a change replaces it"),
  ];
  return memberItem(name, jsonSchemaOf(schema, "input", noteMarks), notes);
}

export function outputItem(name: string, schema: z.ZodType): string {
  return memberItem(name, jsonSchemaOf(schema, "output"));
}

/** Sentences on the credential and the edition that it takes. */
export function needs({
  permissions,
  readPermissions,
  scope,
  secondScope,
  readNeedsWrite,
  credential,
  edition,
}: Access): string {
  const ways = [
    credential === "manage" && "the management password",
    permissions.length > 0 &&
      `the permission ${permissions.map(code).join(" and ")}${readNeedsWrite ? " at the write level, also to read" : ""}`,
    scope && `the classic scope ${code(scope)}${secondScope ? ` and ${code(secondScope)}` : ""}`,
  ].filter(Boolean);
  const sentences = [
    ways.length > 0 && `It requires ${ways.join(", or ")}.`,
    readPermissions && `Reading requires the permission ${readPermissions.map(code).join(" and ")}.`,
    edition && `It exists ${describeEdition(edition)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
