import { z } from "zod";
import type { Repository } from "../model/accounts";
import type { Context } from "./context";

export interface IntakeOptions {
  /**
   * The route is read only when the route above it calls for that, so a copy without its reply lacks nothing.
   * This is the default for a route with a parameter besides its organization, repository or enterprise.
   */
  detail?: boolean;
  /** For a route with one such parameter: the values for which a copy needs a reply, such as each environment's name. */
  each?(ctx: Context): string[];
  /** The repositories that have this at all. For the others, the handler gives the right refusal without a reply. */
  onlyFor?(repo: Repository): boolean;
  /** Other paths below the same owner that a copy lacks when it lacks this reply, such as `/external-group`. */
  covers?: string[];
  /** Whether a reply with this query counts for them. Default: always. */
  coversWhen?(query: URLSearchParams): boolean;
  /** Why a copy lacks it when nobody tried to read it. It ends the sentence "This is not in the copy: ". */
  whyUnread?: string;
  /** It creates the owners that other paths start with. It runs first, and `ctx.org` and `ctx.repo` are not set. */
  createsOwners?: boolean;
  /** Stores what an error reply tells about the state, if the reader went on after it. */
  refused?(ctx: Context, status: number): void;
}

/** How a route turns the reply of another server into state. */
export interface Intake extends IntakeOptions {
  take(ctx: Context, body: unknown): void;
}

/** `store` gets the whole reply: all of its pages, in GitHub's dialect. The parents in its path are already there. */
export function intake<T>(
  schema: z.ZodType<T>,
  store: (ctx: Context, reply: T) => void,
  options: IntakeOptions = {},
): Intake {
  return { ...options, take: (ctx, body) => store(ctx, schema.parse(body)) };
}

/** The time stamps that most replies have, for the schema of an intake. */
export const STAMPS = { created_at: z.string(), updated_at: z.string() };

/** For a route that shows nothing but what other routes take in, such as one item of a list. */
export const DERIVED: Intake = { detail: true, take: () => undefined };
