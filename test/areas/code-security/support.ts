import type { Sandbox } from "../../../sandbox";
import { codeSecurity } from "../../../sandbox/routes/code-security/security-store";
import { outside } from "../../support/sandbox";

export const CONFIGURATIONS = "/orgs/acme/code-security/configurations";
export const ENTERPRISE_CONFIGURATIONS = "/enterprises/acme-corp/code-security/configurations";

/** Made by an outside administrator. Returns its id. */
export async function addConfiguration(sandbox: Sandbox, name: string, settings = {}, path = CONFIGURATIONS) {
  return (await outside(sandbox, "POST", path, { name, description: "", ...settings })).id as number;
}

export async function attachOutside(sandbox: Sandbox, id: number, names: string[]) {
  const selected_repository_ids = names.map((name) => sandbox.repository(name).id);
  await outside(sandbox, "POST", `${CONFIGURATIONS}/${id}/attach`, { scope: "selected", selected_repository_ids });
  sandbox.clock.advance(sandbox.state(codeSecurity).attachMs);
}

export async function detachOutside(sandbox: Sandbox, names: string[]) {
  const selected_repository_ids = names.map((name) => sandbox.repository(name).id);
  await outside(sandbox, "DELETE", `${CONFIGURATIONS}/detach`, { selected_repository_ids });
}

/** The names of the repositories in which the configuration is in force. */
export function attachedTo(sandbox: Sandbox, id: number) {
  return Object.entries(sandbox.state(codeSecurity).attachments)
    .filter(([, { configurationId, status }]) => configurationId === id && /^attached|enforced|updating/.test(status))
    .map(([repositoryId]) => sandbox.repository(Number(repositoryId)).name)
    .sort();
}

/** A well-formed public key whose 32 bytes are all `fill`. */
export function sshKey(fill: number) {
  const part = (bytes: Buffer) => Buffer.concat([Buffer.from([0, 0, 0, bytes.length]), bytes]);
  const blob = Buffer.concat([part(Buffer.from("ssh-ed25519")), part(Buffer.alloc(32, fill))]);
  return `ssh-ed25519 ${blob.toString("base64")}`;
}
