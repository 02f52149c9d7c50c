// JSON Schemas for editors. They are lenient: a preset can supply what a file lacks, and an editor reads `007` as 7.
import type { Kind } from "../provider/kind";
import { kinds as allKinds } from "../resources";
import { ORG_FILE, PRESETS_FILE } from "./folder";
import { takesEntryName, takesId, takesMap, type Form } from "./forms";
import { layoutOf } from "./layout";

export type JsonSchema = Record<string, unknown>;

const CONFIG_KEY = { type: "string", description: "The key in the stack's config that holds the value." };
const YAML_BOOLEANS = { type: "string", pattern: "^([Yy]es|YES|[Nn]o|NO|[Oo]n|ON|[Oo]ff|OFF|true|false)$" };

/** By the name of the file or the folder that each is for. */
export function jsonSchemas(kinds: readonly Kind[] = allKinds): Record<string, JsonSchema> {
  const layout = layoutOf(kinds);
  const forms = [
    [ORG_FILE, layout.orgForm] as const,
    [PRESETS_FILE, layout.presetsForm] as const,
    ...layout.folders.map((place) => [place.key, layout.formOf(place)] as const),
  ];
  const $schema = "http://json-schema.org/draft-07/schema#";
  return Object.fromEntries(forms.map(([name, form]) => [name, { $schema, ...schemaOf(form) }]));
}

function objectWith(key: string, value: JsonSchema): JsonSchema {
  return { type: "object", properties: { [key]: value }, required: [key], additionalProperties: false };
}

function schemaOf(form: Form): JsonSchema {
  const { description, list } = form;
  if (list?.list === list && list !== undefined) return { description };
  const options = [
    ...scalarsOf(form),
    ...(form.shorthand ? scalarsOf(form.keys?.get(form.shorthand) ?? {}) : []),
    form.config && objectWith("fromConfig", CONFIG_KEY),
    takesId(form) && objectWith("id", { type: "integer" }),
    list && { type: "array", items: schemaOf(list) },
    takesMap(form) && mapSchemaOf(form),
    { type: "null" },
  ];
  return { description, anyOf: options.filter(Boolean) };
}

function scalarsOf(form: Form): JsonSchema[] {
  if (form.secret) return [];
  return [
    form.choices?.length ? { enum: form.choices } : undefined,
    (form.text === true || takesEntryName(form)) && { type: ["string", "number", "boolean"] },
    form.number && { type: "number" },
    form.boolean && { type: "boolean" },
    form.boolean && YAML_BOOLEANS,
  ].filter((option) => typeof option === "object");
}

function mapSchemaOf({ keys = new Map<string, Form>(), rest, shorthand }: Form): JsonSchema {
  const properties = Object.fromEntries([...keys].map(([key, form]) => [key, schemaOf(form)]));
  if (shorthand) properties.fromConfig = CONFIG_KEY;
  return { type: "object", properties, additionalProperties: rest ? schemaOf(rest) : false };
}
