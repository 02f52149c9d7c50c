import * as pulumi from "@pulumi/pulumi";
import { CharterError, messageOf } from "../../api/errors";
import { redact } from "../../api/masking";
import { invoke, type Call } from "../call";
import { withoutStack } from "./errors";
import { programSession } from "./session";

export interface LazyCall extends Pick<Call, "name" | "nature"> {
  load(): Promise<Call>;
}

function refuseInPreview({ name, nature }: LazyCall): void {
  if (nature !== "operation" || !pulumi.runtime.isDryRun()) return;
  throw withoutStack(
    new CharterError(
      `${name} changes something, so it does not run in a preview. Guard it with \`if (!pulumi.runtime.isDryRun())\`. ` +
        "It then runs on every `pulumi up`: to do it once, use `charter run`.",
    ),
  );
}

/** Runs a call with the settings of the program or script. */
export async function callInProgram<Result>(call: LazyCall, args: unknown): Promise<Result> {
  refuseInPreview(call);
  try {
    return (await invoke(await call.load(), args, programSession())) as Result;
  } catch (error) {
    throw withoutStack(error);
  }
}

/** As `callInProgram`, once the arguments are known. The result is secret if an argument is, or if it holds a token. */
export function callForOutput<Result>(
  call: LazyCall,
  args: object = {},
  { holdsSecret = false } = {},
): pulumi.Output<Result> {
  refuseInPreview(call);
  const result = pulumi.output(args).apply(async (known) => {
    try {
      return await callInProgram<Result>(call, known);
    } catch (error) {
      throw await masked(error, args, known);
    }
  });
  return (holdsSecret ? pulumi.secret(result) : result) as pulumi.Output<Result>;
}

/** A message names the URL, which may hold an argument that the user marked secret. */
async function masked(error: unknown, args: object, known: object): Promise<unknown> {
  const secrets: unknown[] = [];
  for (const [name, value] of Object.entries(known)) {
    const given: unknown = pulumi.Output.isInstance(args) ? args : Reflect.get(args, name);
    if (await pulumi.isSecret(pulumi.output(given))) secrets.push(value);
  }
  return secrets.length === 0 ? error : withoutStack(new CharterError(redact(messageOf(error), secrets)));
}
