import { z } from "zod";
import { canonicalField } from "../../api/dialect";
import { camelCase } from "../../api/text";
import type { Props } from "../fields";

/** An id in a result. Beyond 2^53 it is a string of digits, as a number would round it. */
export const id = z.union([z.number(), z.string()]);
export type Id = z.output<typeof id>;

const NOT_AN_ID = "must be an id: a positive whole number, given as a string of digits if beyond 2^53";

export const idArgument = z.union(
  [z.int(NOT_AN_ID).positive(NOT_AN_ID), z.string().regex(/^[1-9]\d{0,19}$/, NOT_AN_ID)],
  NOT_AN_ID,
);

/** An id for a JSON body, where it is sent as a number without rounding. */
export function exactId(value: Id): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : BigInt(value);
}

// eslint-disable-next-line @typescript-eslint/no-empty-object-type -- the shape of an object that has no fields
export type NoFields = {};

type Optional<Shape extends z.ZodRawShape> = { [Name in keyof Shape]: z.ZodOptional<Shape[Name]> };

/**
 * A result's type, exported under `name`. Fields are in camel case. Require only what a result is useless without, as
 * editions and versions differ.
 */
export function record<Required extends z.ZodRawShape, Rest extends z.ZodRawShape = NoFields>(
  name: string,
  required: Required,
  optional?: Rest,
): z.ZodObject<Required & Optional<Rest>> {
  const shape = { ...required, ...z.object(optional).partial().shape };
  return z.object(shape).meta({ title: name }) as z.ZodType as z.ZodObject<Required & Optional<Rest>>;
}

/** Parses a snake case response of either dialect into a schema that is written in camel case. */
export function fromApi<T>(schema: z.ZodType<T>): z.ZodType<T> {
  return z.preprocess((value) => respell(schema, value), schema);
}

function isObject(value: unknown): value is Props {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Follows the schema, so that the keys of a `z.record` and all below a `z.unknown` stay as they are. */
function respell(schema: z.core.$ZodType, value: unknown): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodNullable || schema instanceof z.ZodDefault) {
    return respell(schema.unwrap(), value);
  }
  if (schema instanceof z.ZodCatch) return respell(schema.unwrap(), value);
  if (schema instanceof z.ZodPipe) return respell(schema.in, value);
  if (schema instanceof z.ZodUnion) {
    const readings = schema.options.map((option) => respell(option, value));
    return readings.find((reading) => z.safeParse(schema, reading).success) ?? value;
  }
  if (schema instanceof z.ZodArray && Array.isArray(value)) return value.map((item) => respell(schema.element, item));
  if (schema instanceof z.ZodRecord && isObject(value)) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, respell(schema.valueType, item)]));
  }
  return schema instanceof z.ZodObject && isObject(value) ? respellFields(schema.shape, value) : value;
}

/** A null is left out, unless the field is nullable: a result has one way to say "none". */
function respellFields(shape: z.ZodRawShape, value: Props): Props {
  const entries = Object.entries(value).flatMap(([key, item]): [string, unknown][] => {
    const name = camelCase(canonicalField(key).replace(/^_/, ""));
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema) return [[name, item]];
    return item === null && !z.safeParse(schema, null).success ? [] : [[name, respell(schema, item)]];
  });
  return Object.fromEntries(entries);
}
