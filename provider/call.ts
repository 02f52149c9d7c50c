import { z } from "zod";
import type { Query } from "../api/path";
import type { Auth, Method } from "../api/request";
import type { Settings } from "../api/settings";
import type { MediaType } from "../api/dialect";
import type { Access } from "./access";
import type { CallContext } from "./call/context";
import type { NoFields } from "./call/schemas";
import type { TokenType } from "./call/token-types";
import { connectionField, field, orgField, repositoryField, type Props, type RepositoryRef } from "./fields";
import { fieldsOf, type Constraint, type Field } from "./kind";

export { CallContext } from "./call/context";
export { inSnakeCase, invoke, openCall } from "./call/invoke";
export { exactId, id, idArgument, record, type Id } from "./call/schemas";

export interface CallAccess extends Access {
  /** The token types that the operation accepts, if not all. */
  takes?: TokenType[];
}

export type CommonArgs = {
  org?: string;
  repository?: RepositoryRef;
  connection?: string;
  limit?: number;
};

type FromArgs<Args, T> = { derive(args: Args, context: CallContext): T }["derive"];

/** Names of arguments, which are sent in snake case, or a function that builds the parameters. */
type Parameters<Args, T> = string[] | FromArgs<Args, T>;

interface Behaviour<Args, Result> {
  /** The function's name. */
  name: string;
  /** One sentence, then any paragraphs that a user must know, in Markdown. */
  description: string;
  /** Adds `org` or `repository` to the arguments. `either` is the organization, unless `repository` is given. */
  scope: "org" | "repository" | "either" | "global";
  constraints?: Constraint<Args>[];
  access: CallAccess | { derive(args: Partial<Args>): CallAccess }["derive"];
  auth?: Auth | ((settings: Settings) => Auth);
  /** In camel case: see `record`. Left out, the call returns nothing. */
  result?: z.ZodType<Result>;
  /** The fields of the result that hold a credential. */
  secrets?: string[];
  /**
   * Follows every page and adds the argument `limit`. `key` names the list in a reply that is not a bare array; with
   * `whole`, the result is that reply with the full list in it.
   */
  paged?: true | { key?: string; perPage?: number; whole?: boolean };

  path?: FromArgs<Args, string>;
  query?: Parameters<Args, Query>;
  media?: MediaType;
  /** In place of `path`, for a call that needs more than one plain request. */
  run?(args: Args, context: CallContext): Promise<Result>;
}

interface Effect<Args> {
  method?: Method;
  body?: Parameters<Args, unknown>;
  /** Whether a request whose outcome is unknown may be sent again. By default, every method but POST may. */
  repeatable?: boolean;
  /** `charter run` asks for confirmation. */
  destructive?: boolean | { derive(args: Args): boolean }["derive"];
}

export interface Call<Args = Props, Result = unknown> extends Behaviour<Args, Result>, Effect<Args> {
  nature: "data source" | "operation";
  method: Method;
  /** Every argument, the common ones included. */
  fields: Field[];
}

export type ArgsOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>> & CommonArgs;

export type CallDefinition<Shape extends z.ZodRawShape, Result> = { args?: Shape } & Behaviour<ArgsOf<Shape>, Result> &
  Effect<ArgsOf<Shape>>;

const SCOPE_FIELDS = {
  org: { org: orgField },
  repository: { repository: repositoryField, org: orgField },
  either: {
    repository: field(repositoryField.optional(), "The repository. Left out, the call is about the organization."),
    org: orgField,
  },
  global: {},
};

const limitField = field(z.int().positive().optional(), "Stop after this many items. By default, all are read.");

function define<Shape extends z.ZodRawShape, Result>(
  nature: Call["nature"],
  method: Method,
  { args, ...behaviour }: CallDefinition<Shape, Result>,
): Call<ArgsOf<Shape>, Result> {
  const shape = {
    ...args,
    ...SCOPE_FIELDS[behaviour.scope],
    ...(behaviour.paged && { limit: limitField }),
    connection: connectionField,
  };
  const named = [behaviour.query, behaviour.body].flatMap((names) => (Array.isArray(names) ? names : []));
  const stray = named.find((name) => !(name in shape));
  if (stray) throw new Error(`${behaviour.name} sends "${stray}", which is none of its arguments.`);
  const fields = fieldsOf(shape);
  // The command line takes any other argument from a flag, which would show in the process list.
  const exposed = fields.find(({ secret, holdsSecret }) => holdsSecret && !secret);
  if (exposed) throw new Error(`${behaviour.name}: a secret inside "${exposed.name}" must be an argument of its own.`);
  return { method, ...behaviour, nature, fields };
}

/** Defines a function that only reads. The method is GET unless given. */
export function defineDataSource<Shape extends z.ZodRawShape = NoFields, Result = void>(
  definition: Omit<CallDefinition<Shape, Result>, "destructive">,
): Call<ArgsOf<Shape>, Result> {
  return define("data source", "GET", definition);
}

/** Defines a function that performs a one-time action. The method is POST unless given. */
export function defineOperation<Shape extends z.ZodRawShape = NoFields, Result = void>(
  definition: CallDefinition<Shape, Result>,
): Call<ArgsOf<Shape>, Result> {
  return define("operation", "POST", definition);
}

/** Looks calls up by name, for the generated functions. */
export function finderOf(calls: Call[]): (name: string) => Call {
  return (name) => {
    const call = calls.find((each) => each.name === name);
    if (!call) throw new Error(`There is no call named ${name}.`);
    return call;
  };
}
