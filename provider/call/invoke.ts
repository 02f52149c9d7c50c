import { CharterError, hasStatus } from "../../api/errors";
import type { Query } from "../../api/path";
import { snakeCase } from "../../api/text";
import type { Call, CallAccess, CommonArgs } from "../call";
import type { Props } from "../fields";
import { describeFailure, parseInputs } from "../inputs";
import { explainRefusal, obstacleIn } from "../refusal";
import { markedValues } from "../schema";
import type { Session } from "../session";
import { CallContext } from "./context";
import { explainTokenType } from "./token-types";

/** The arguments with their defaults, or an error that names each bad one. */
export function checkArguments<Args>(call: Call<Args>, given: unknown = {}): Args {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new CharterError(`${call.name} takes one object of named arguments.`);
  }
  const { inputs, failures } = parseInputs(call.fields, (call as Call).constraints ?? [], given as Props);
  if (failures.length > 0) throw new CharterError(`${call.name}: ${failures.map(describeFailure).join("; ")}`);
  return inputs as Args;
}

export function accessOf<Args>({ access }: Call<Args>, args: Partial<Args>): CallAccess {
  return typeof access === "function" ? access(args) : access;
}

export interface OpenCall<Args> {
  args: Args;
  context: CallContext;
  /** Adds the likely cause to a refusal. */
  explain: (error: unknown) => Promise<unknown>;
}

/**
 * Validates a call's arguments and prepares its context. A hand-written function, such as one that polls, starts from
 * here.
 */
export async function openCall<Args>(call: Call<Args>, given: unknown, session: Session): Promise<OpenCall<Args>> {
  const args = checkArguments(call, given);
  const common = args as CommonArgs & Props;
  const api = session.client(common.connection);
  for (const { value } of markedValues(call.fields, common, ({ secret }) => secret === true)) {
    if (typeof value === "string") api.transport.credentials.secrets.add(value);
  }
  const auth = typeof call.auth === "function" ? call.auth(api.settings) : call.auth;
  const access = accessOf(call, args);
  const context = await CallContext.open(session, common, auth);
  const explain = async (error: unknown): Promise<unknown> => {
    const writing = call.nature === "operation" && call.method !== "GET";
    const org = call.scope === "global" ? undefined : context.knownOrg;
    const explained = await explainRefusal(error, { api: context.api, access, writing, org });
    // A 403 shows that the operation exists, so the type of the token is the likelier cause.
    if ((obstacleIn(explained) && !hasStatus(error, 403)) || (error instanceof CharterError && error.refusal))
      return explained;
    const bySort = access.takes && explainTokenType(explained, access.takes, api.settings);
    if (bySort || !hasStatus(error, 404) || error.hint || !hasStatus(explained, 404)) return bySort ?? explained;
    return explained.withHint(`Check the names and ids in this URL. ${explained.hint ?? ""}`.trim());
  };
  return { args, context, explain };
}

/** Runs a data source or an operation. */
export async function invoke<Args, Result>(
  call: Call<Args, Result>,
  given: unknown,
  session: Session,
): Promise<Result> {
  const { args, context, explain } = await openCall(call, given, session);
  try {
    return await (call.run ? call.run(args, context) : (send(call as Call, args as Props, context) as Promise<Result>));
  } catch (error) {
    throw await explain(error);
  }
}

async function send(call: Call, args: Props, context: CallContext): Promise<unknown> {
  const { result, paged, media, repeatable } = call;
  if (!call.path) throw new Error(`${call.name} has neither a path nor a function to run.`);
  const spell = (parameters: Call["body"]): unknown =>
    Array.isArray(parameters) ? inSnakeCase(args, parameters) : parameters?.(args, context);
  const address = call.path(args, context);
  const options = { query: spell(call.query) as Query | undefined, media, repeatable };
  if (paged && result) {
    return context.list(address, result, { ...options, ...(paged !== true && paged), limit: args.limit as number });
  }
  const reply = await context.request(call.method, address, spell(call.body), options);
  return result && context.parse(reply, result);
}

/** The named arguments under the API's names. */
export function inSnakeCase<Args extends object>(args: Args, names: readonly (keyof Args & string)[]): Query {
  return Object.fromEntries(names.map((name) => [snakeCase(name), args[name]])) as Query;
}
