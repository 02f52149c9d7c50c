import type { z } from "zod";
import { type Access, describeEdition } from "../../../provider/access";
import type { Field } from "../../../provider/kind";
import { jsonSchemaOf, type JsonSchema, typeOf } from "../types";

export const code = (text: string): string => `\`${text}\``;

/** The object that a schema is, or is a list of. */
function objectIn(schema: JsonSchema | boolean | undefined): JsonSchema | undefined {
  if (typeof schema !== "object") return undefined;
  if (schema.properties) return schema;
  const parts = schema.anyOf ?? schema.oneOf ?? [schema.items].flat();
  return parts.map(objectIn).find(Boolean);
}

/** A type on one line. An object goes by its name, as its members are listed apart. */
export function shortType(schema: JsonSchema): string {
  const named: unknown = JSON.parse(JSON.stringify(schema), (_, node: JsonSchema | null) =>
    node?.type === "object" && node.properties ? { type: node.title ?? "object" } : node,
  );
  return typeOf(named as JsonSchema).replace(/\((\w+)\)\[\]/g, "$1[]");
}

/** A list item for a member, with items under it for its own members. */
export function memberItem(name: string, schema: JsonSchema, notes: (string | false | undefined)[] = []): string {
  const facts = [
    code(shortType(schema)),
    ...notes,
    schema.default !== undefined && `default ${code(JSON.stringify(schema.default))}`,
  ];
  const line = `- ${code(name)} (${facts.filter(Boolean).join(", ")})${schema.description ? `: ${schema.description}` : ""}`;
  const { properties = {}, required = [] } = objectIn(schema) ?? {};
  const inner = Object.entries(properties).map(([key, member]) =>
    memberItem(key, member as JsonSchema, [required.includes(key) && "required"]).replace(/^/gm, "  "),
  );
  return [line.replace(/\s*\n\s*/g, " "), ...inner].join("\n");
}

export function inputItem({ name, schema, secret, identity }: Field): string {
  const required = !schema.safeParse(undefined).success;
  const notes = [required && "required", secret && "secret", identity === "fixed" && "a change replaces it"];
  return memberItem(name, jsonSchemaOf(schema, "input"), notes);
}

export function outputItem(name: string, schema: z.ZodType): string {
  return memberItem(name, jsonSchemaOf(schema, "output"));
}

/** Sentences on the credential and the edition that it takes. */
export function needs({ permissions, readPermissions, scope, readNeedsWrite, credential, edition }: Access): string {
  const ways = [
    credential === "manage" && "the management password",
    permissions.length > 0 &&
      `the permission ${permissions.map(code).join(" and ")}${readNeedsWrite ? " at the write level, also to read" : ""}`,
    scope && `the classic scope ${code(scope)}`,
  ].filter(Boolean);
  const sentences = [
    ways.length > 0 && `It requires ${ways.join(", or ")}.`,
    readPermissions && `Reading requires the permission ${readPermissions.map(code).join(" and ")}.`,
    edition && `It exists ${describeEdition(edition)}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
