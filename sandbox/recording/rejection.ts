import { ZodError } from "zod";
import { Refusal } from "../core/reply";

export const MISFIT = "The reply does not fit the rest of the copy. Run again.";

/** Why an intake failed. A fault in the sandbox itself is thrown on. */
export function reasonFor(error: unknown): string {
  if (error instanceof Refusal) return MISFIT;
  if (!(error instanceof ZodError)) throw error;
  const [issue] = error.issues;
  return `The reply is not what the API describes (${issue?.path.join(".") || "body"}: ${issue?.message}).`;
}
