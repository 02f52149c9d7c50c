import * as pulumi from "@pulumi/pulumi";
import { Session } from "../session";

let current: { signature: string; session: Session } | undefined;

/** The session of a program or script. It is shared for as long as the settings stay the same. */
export function programSession(): Session {
  const config = pulumi.runtime.allConfig();
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(CHARTER|GITHUB|GH)_|_proxy$/i.test(name)),
  );
  const signature = JSON.stringify([config, env]);
  if (current?.signature !== signature) current = { signature, session: new Session({ env, config }) };
  return current.session;
}
