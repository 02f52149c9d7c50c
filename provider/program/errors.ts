import * as pulumi from "@pulumi/pulumi";
import { CharterError } from "../../api/errors";

/**
 * Removes the stack trace from our own errors: if one ends a program, the SDK spends up to a minute source-mapping it.
 */
export function withoutStack<T>(error: T): T {
  if (error instanceof CharterError || error instanceof pulumi.RunError) error.stack = error.message;
  return error;
}

/** An error for a program to end with. */
export function programError(message: string): Error {
  return withoutStack(new pulumi.RunError(message));
}
