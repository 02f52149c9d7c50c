import { z } from "zod";
import { repositories, type Referent } from "./referent";

export type Props = Record<string, unknown>;

/** What the shared code must know about an input, beyond its type. */
export interface Marks {
  /** The server never returns it, so adoption writes it. The whole input that holds it is stored as a Pulumi secret. */
  secret?: boolean;
  /** The server sends this secret on as it is, to an address that another input names. Data files restrict it. */
  forwarded?: boolean;
  /** The path of a file on this machine. Data files can name only one in their own folder. */
  localFile?: boolean;
  /** Identifies the object among those of its kind. A change replaces the object, unless the API can rename it. */
  identity?: "fixed" | "renamable";
  /** A provider option that is never sent to the API, so changing it writes nothing. */
  local?: boolean;
  /** Counts only when the object is created: it is never compared, and a change is no diff. */
  creationOnly?: boolean;
  /** A list that is compared as a set. */
  unordered?: boolean;
  /** A list of objects in any order, each identified by this key. Entries are compared key by key. */
  keyedBy?: string;
  /** An object in which a known key that is left out means off, as `false` does. Elsewhere such a key is not managed. */
  closed?: boolean;
  /** Case does not matter in this string, in the strings of this list, or in the keys of this record. */
  caseless?: boolean;
  /** Maps equivalent values to one form, which is compared as a whole. */
  canonical?: (value: never) => unknown;
  /** A flag that `ignoreChanges` on one of the named inputs turns on. */
  setByIgnoring?: string[];
  /** The value, or each one inside it, is the name or id of such an object. With `identity`, that is its parent. */
  refersTo?: Referent;
  /** The keys of this record are names of such objects. */
  keysReferTo?: Referent;
  /** Computed from another input at each check, and secret if that one is. Programs do not set it. */
  derived?: { from: string; compute: (origin: never, projectFolder: string) => Promise<unknown> };
}

/** A zod registry, so that a schema made from a field by `.min()` or `.refine()` inherits its marks. */
const registry = z.registry<object>();

/** Declares an input, or a key inside one. Its type, default, documentation and marks all come from here. */
export function field<Schema extends z.ZodType>(schema: Schema, description: string, marks: Marks = {}): Schema {
  const described = schema.describe(description);
  registry.add<z.ZodType>(described, marks);
  return described;
}

/** The marks of a schema and of all that it wraps, as `.optional()` and `.default()` do. The outer ones win. */
export function marksOf(schema: z.core.$ZodType): Marks {
  const inner = wrappedBy(schema);
  return { ...(inner && marksOf(inner)), ...registry.get(schema) };
}

const WRAPPERS = [
  z.ZodOptional,
  z.ZodNullable,
  z.ZodDefault,
  z.ZodPrefault,
  z.ZodNonOptional,
  z.ZodReadonly,
  z.ZodCatch,
];

/** The schema that gives a wrapper its shape; `undefined` if it is no wrapper. */
export function wrappedBy(schema: z.core.$ZodType): z.core.$ZodType | undefined {
  if (schema instanceof z.ZodPipe) return schema.in instanceof z.ZodTransform ? schema.out : schema.in;
  return WRAPPERS.some((wrapper) => schema instanceof wrapper) ? (schema as z.ZodOptional).unwrap() : undefined;
}

export const login = z.string().regex(/^\w[\w.-]*$/, "must be a login, such as acme");

export const repositoryRef = z.union(
  [z.string().regex(/^(\w[\w.-]*\/)?(?!\.\.?$)[\w.-]+$/, 'must be "name", "owner/name" or an id'), z.int().positive()],
  'must be "name", "owner/name" or an id',
);
export type RepositoryRef = z.output<typeof repositoryRef>;

/** A set of repositories. `find` reports it through `context.repositories.spell`. */
export function repositoriesField(description: string): z.ZodOptional<z.ZodArray<typeof repositoryRef>> {
  return field(z.array(repositoryRef).optional(), description, {
    unordered: true,
    caseless: true,
    refersTo: repositories,
  });
}

/** The common inputs that say where an object is. */
export const LOCATION_INPUTS = ["org", "repository", "connection"];

export const orgField = field(login.optional(), "The organization. Defaults to the `org` setting.", { local: true });

export const repositoryField = field(repositoryRef, 'The repository: `"web"`, `"acme/web"` or its id.', {
  local: true,
  refersTo: repositories,
});

export const connectionField = field(
  z
    .string()
    .regex(/^[A-Za-z][\w-]*$/, "must be a name of letters, digits, _ and -")
    .optional(),
  "The name of a second server or credential in the settings.",
  { local: true },
);

export const adoptField = field(z.boolean().optional(), "Take over the object if it exists already.", { local: true });
