import type { z } from "zod";
import type { Context } from "./context";

export interface IntakeOptions {
  /**
   * The route is read only when the route above it calls for that, so a copy without its reply lacks nothing.
   * That goes without saying for a route with a parameter besides its organization, repository or enterprise.
   */
  detail?: boolean;
  /** Other paths below the same owner that are missing from a copy when this one is, such as `/external-group`. */
  covers?: string[];
  /** Takes in a refusal that tells something about the state. Returns whether it did. */
  refused?(ctx: Context, status: number): boolean;
}

/** How a GET route turns the reply of another server into state. */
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

/** For a route that shows nothing but what other routes take in, such as one item of a list. */
export const DERIVED: Intake = { detail: true, take: () => undefined };
