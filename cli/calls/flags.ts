import { Option } from "commander";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { MB, readText } from "../../api/input";
import { printable, snakeCase } from "../../api/text";
import type { Field } from "../../provider/kind";

type JsonSchema = z.core.JSONSchema.JSONSchema;

const MAX_FILE_BYTES = 64 * MB;

/** An `@file` argument. Commander's parsers are synchronous, so `valueOf` reads the file later. */
class JsonFile {
  constructor(
    readonly path: string,
    readonly flag: string,
  ) {}
}

export function kebabCase(name: string): string {
  return snakeCase(name.replace("OAuth", "Oauth")).replaceAll("_", "-");
}

function typesOf(schema: JsonSchema): string[] {
  return schema.anyOf?.flatMap(typesOf) ?? [schema.type ?? "object"].flat();
}

function choicesOf(schema: JsonSchema): string[] {
  return schema.anyOf?.flatMap(choicesOf) ?? schema.enum?.map(String) ?? [];
}

/** Text that matches no type stays a string, which the call's validation then rejects. */
function scalar(text: string, types: string[]): unknown {
  if (types.includes("boolean") && /^(true|false)$/.test(text)) return text === "true";
  const isNumeric = types.includes("integer") || types.includes("number");
  // A round trip keeps ids beyond 2^53, and names such as 007, as text.
  const isExact = types.includes("string")
    ? /^\d{1,15}$/.test(text) && String(Number(text)) === text
    : text.trim() !== "";
  return isNumeric && isExact && Number.isFinite(Number(text)) ? Number(text) : text;
}

function json(text: string, flag: string, source = "the value"): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new CharterError(`${flag}: ${source} is not JSON. Give JSON, or @ and the path of a file with it.`);
  }
}

/** The value of a flag as it was parsed, or that of its file. */
export async function valueOf(parsed: unknown): Promise<unknown> {
  if (!(parsed instanceof JsonFile)) return parsed;
  const { path, flag } = parsed;
  return json(await readText(path, `the ${flag} file`, MAX_FILE_BYTES), flag, printable(path));
}

/** The flag for an argument. A list takes commas and repeats; anything nested takes JSON. */
export function optionFor(field: Field): Option {
  const schema = z.toJSONSchema(field.schema, { io: "input", unrepresentable: "any" });
  const flag = `--${kebabCase(field.name)}`;
  const list = [schema, ...(schema.anyOf ?? [])].find(({ type }) => type === "array");
  const item = list ? ((list.items ?? {}) as JsonSchema) : schema;
  const [types, choices] = [typesOf(item), choicesOf(item)];
  const notes = [
    field.schema.description,
    choices.length > 0 && `One of: ${choices.join(", ")}.`,
    field.default !== undefined && `Default: ${JSON.stringify(field.default)}.`,
    !field.schema.safeParse(undefined).success && "Required.",
  ];
  const option = (value: string): Option => new Option(`${flag} ${value}`, notes.filter(Boolean).join(" "));
  if (types.includes("object") || types.includes("array")) {
    return option("<json|@file>").argParser((text) =>
      /^@./s.test(text) ? new JsonFile(text.slice(1), flag) : json(text, flag),
    );
  }
  if (list) {
    return option("<list>").argParser((text, earlier: unknown[] | undefined) => [
      ...(earlier ?? []),
      ...text.split(",").flatMap((part) => (part.trim() === "" ? [] : [scalar(part.trim(), types)])),
    ]);
  }
  const value = types.join() === "boolean" ? "[true|false]" : types.includes("string") ? "<value>" : "<number>";
  return option(value).argParser((text) => scalar(text, types));
}
