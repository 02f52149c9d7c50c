import { createHash } from "node:crypto";

/** A well-formed public key, which is the same for the same seed. */
export function publicKeyOf(seed: string) {
  const parts = [Buffer.from("ssh-ed25519"), createHash("sha256").update(seed).digest()];
  const blob = Buffer.concat(parts.flatMap((part) => [Buffer.from([0, 0, 0, part.length]), part]));
  return `ssh-ed25519 ${blob.toString("base64")}`;
}
