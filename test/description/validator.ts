import Ajv, { type ErrorObject, type ValidateFunction } from "ajv";
import addFormats from "ajv-formats";
import type { Description } from "./description";
import type { Recording } from "./recordings";

function ajv(coerceTypes: false | "array") {
  const instance = new Ajv({ strict: false, allErrors: true, coerceTypes, logger: false, validateSchema: false });
  return addFormats(instance, ["date-time", "date", "uri", "email"]);
}

function wordsFor({ instancePath, keyword, params, message }: ErrorObject) {
  const location = instancePath.replace(/\/\d+/g, "/*") || "/";
  if (keyword === "required") return `${location} lacks ${params.missingProperty}`;
  return keyword === "additionalProperties" ? `${location} has ${params.additionalProperty}` : `${location} ${message}`;
}

/** Choices that each have a `type` of their own are told apart by it, so that only the meant one's departures are named. */
function choiceOf(choices: any[], besides: object[] = []) {
  const types = choices.map((choice) => (choice.allOf?.[0] ?? choice).properties?.type?.enum);
  if (!types.every((values) => values?.length === 1) || new Set(types.flat()).size < types.length)
    return { anyOf: choices };
  const having = (values: string[]) => ({ properties: { type: { enum: values } }, required: ["type"] });
  const meant = choices.map((choice, index) => ({ if: having(types[index]), then: choice }));
  return { allOf: [...besides, { type: "object", ...having(types.flat()) }, ...meant] };
}

/** Says where an exchange departs from one description. */
export class Validator {
  private readonly engines = { json: ajv(false), text: ajv("array") };
  private readonly compiled = new Map<object, ValidateFunction>();

  constructor(readonly description: Description) {}

  /** `undefined` when this edition has no such operation. */
  departures({ method, route = "", sent, status, reply }: Recording): string[] | undefined {
    const { description } = this;
    const operation = description.operation(method, route);
    if (!operation) return undefined;
    const found = sent ? [...this.inQuery(operation, sent.query), ...this.inBody(operation, sent.body)] : [];
    const described = operation.responses[status];
    // Any operation may refuse or redirect: few list all the ways.
    if (!described && status < 300) found.push(`status ${status} is not described`);
    const schema = description.json(described)?.schema;
    if (schema && reply !== undefined)
      found.push(...this.against(schema, reply).map((text) => `reply ${status} ${text}`));
    return found;
  }

  private inQuery(operation: any, query: Record<string, string>) {
    const parameters = (operation.parameters ?? [])
      .map((each: unknown) => this.description.resolve(each))
      .filter((each: any) => each.in === "query");
    const missing = parameters.filter(({ name, required }: any) => required && !(name in query));
    const wrong = Object.entries(query).flatMap(([name, value]) => {
      const parameter = parameters.find((each: any) => each.name === name.replace(/\[\]$/, ""));
      if (!parameter) return [`query has ${name}`];
      return this.against(parameter.schema, value, "text").map((text) => `query ${name} ${text}`);
    });
    return [...missing.map(({ name }: any) => `query lacks ${name}`), ...wrong];
  }

  private inBody({ requestBody }: any, body: unknown) {
    const schema = this.description.json(requestBody)?.schema;
    if (body === undefined) return requestBody?.required ? ["request has no body"] : [];
    if (!schema) return ["request has a body"];
    return [...this.against(schema, body), ...this.strays([schema], body, "")].map((text) => `request ${text}`);
  }

  /** The description lets any field pass, but a server ignores one that it does not know. */
  private strays(schemas: any[], value: any, location: string): string[] {
    if (typeof value !== "object" || value === null) return [];
    const flatten = (node: any): any[] => {
      const schema = this.description.resolve(node);
      return schema ? [schema, ...[schema.oneOf, schema.anyOf, schema.allOf].flat().flatMap(flatten)] : [];
    };
    const parts = schemas.flatMap(flatten);
    if (Array.isArray(value))
      return value.flatMap((item) =>
        this.strays(
          parts.map((part) => part.items),
          item,
          `${location}/*`,
        ),
      );
    if (!parts.some((part) => part.properties)) return [];
    return Object.entries(value).flatMap(([name, item]) => {
      const known = parts.map((part) => part.properties?.[name] ?? part.additionalProperties).filter(Boolean);
      return known.length > 0 ? this.strays(known, item, `${location}/${name}`) : [`${location || "/"} has ${name}`];
    });
  }

  private against(schema: object, value: unknown, engine: "json" | "text" = "json") {
    const validate = this.compiled.get(schema) ?? this.engines[engine].compile(this.asJsonSchema(schema));
    this.compiled.set(schema, validate);
    return validate(value) ? [] : validate.errors!.map(wordsFor);
  }

  /** OpenAPI 3.0 says `nullable`, and its `oneOf` often has choices that overlap. */
  private asJsonSchema(node: any): any {
    const { nullable, properties, items, additionalProperties, oneOf, anyOf, allOf, ...rest } =
      this.description.resolve(node);
    const convert = (child: any) => (typeof child === "object" ? this.asJsonSchema(child) : child);
    const members = properties && Object.entries(properties).map(([name, child]) => [name, convert(child)]);
    const schema = {
      ...rest,
      discriminator: undefined,
      properties: members && Object.fromEntries(members),
      items: convert(items),
      additionalProperties: convert(additionalProperties),
      allOf: allOf?.map(convert),
      ...((anyOf ?? oneOf) && choiceOf((anyOf ?? oneOf).map(convert), allOf?.map(convert))),
    };
    return nullable || node.nullable ? { if: { type: "null" }, else: schema } : schema;
  }
}
