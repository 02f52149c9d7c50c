import * as pulumi from "@pulumi/pulumi";
import { CharterError } from "../../api/errors";

/** Takes the trace off an error of ours: where one ends a program, the SDK spends up to a minute on mapping it. */
export function withoutStack<T>(error: T): T {
  if (error instanceof CharterError || error instanceof pulumi.RunError) error.stack = error.message;
  return error;
}

/** An error for a program to end with. */
export function programError(message: string): Error {
  return withoutStack(new pulumi.RunError(message));
}
