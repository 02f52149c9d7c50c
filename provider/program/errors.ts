import * as pulumi from "@pulumi/pulumi";

/** An error for a program to end with. It has no trace, which the SDK would spend up to a minute on mapping. */
export function programError(message: string): Error {
  return Object.assign(new pulumi.RunError(message), { stack: message });
}
