import * as pulumi from "@pulumi/pulumi";
import { CharterError, messageOf } from "../api/errors";
import { programError } from "../provider/program/errors";
import { programSession } from "../provider/program/session";
import { inputsOf } from "../provider/state";
import { ResourceHandle } from "../provider/handle";
import { kindNamed } from "../resources";

/** An input of an object that exists on the server. */
export interface LiveInput {
  /** The class name. */
  kind: string;
  input: string;
  /** The inputs that name the object, with `org` or `repository`. */
  of: Record<string, unknown>;
  /** The server's id of the object, where what names it is the secret. */
  id?: string;
  /** The value is no string, and the config holds it as JSON. */
  json?: boolean;
}

/**
 * The secret config `key` or, until that is set, the value that the server has. `charter export` writes this in place
 * of a value that looks like a credential.
 */
export function secretOrLive<T = string>(key: string, live: LiveInput): pulumi.Output<T> {
  const config = new pulumi.Config();
  const configured = live.json ? config.getSecretObject<T>(key) : config.getSecret(key);
  return (configured ?? pulumi.secret(readLive(key, live))) as pulumi.Output<T>;
}

async function readLive(key: string, { kind: name, input, of, id }: LiveInput): Promise<unknown> {
  const step = `Set it with \`pulumi config set --secret ${key}\`.`;
  try {
    const kind = kindNamed(name);
    const subject = new ResourceHandle(programSession(), kind, inputsOf(kind, of));
    const context = await subject.open();
    context.id = id;
    const value = (await kind.find(subject.inputs, context))?.values[input];
    if (value == null) throw new CharterError(`the ${name} is gone, or has no ${input}.`);
    await pulumi.log.warn(`The config ${key} is not set, so whatever value the server has is kept. ${step}`);
    return value;
  } catch (error) {
    throw programError(`The config ${key} is not set, and the server does not give it: ${messageOf(error)} ${step}`);
  }
}
