import { createHash } from "node:crypto";
import { z } from "zod";

const MAX_LENGTH = 16 * 1024;
const KEY_LINE = /^((?:ssh|ecdsa|sk)-[\w.@-]+)[ \t]+([A-Za-z0-9+/]+={0,2})(?:[ \t]+([^\p{Cc}]*))?$/u;
/** How many parts a whole key has, its type included. */
const PARTS: [type: RegExp, count: number][] = [
  [/^ssh-ed25519$/, 2],
  [/^(ssh-rsa|ecdsa-sha2-\w+|sk-ssh-ed25519@openssh\.com)$/, 3],
];

export interface PublicKey {
  /** Type and body, which is all that tells keys apart. */
  bare: string;
  /** With its comment. */
  line: string;
  /** As `ssh-keygen -l` prints it. */
  fingerprint: string;
}

/** A key's body is a row of parts, each after its length. Nothing is returned for one that is cut short. */
function partsOf(blob: Buffer): Buffer[] {
  const parts: Buffer[] = [];
  for (let at = 0; at < blob.length;) {
    const end = at + 4 > blob.length ? Infinity : at + 4 + blob.readUInt32BE(at);
    if (end > blob.length) return [];
    parts.push(blob.subarray(at + 4, end));
    at = end;
  }
  return parts;
}

export function parsePublicKey(text: unknown): PublicKey | undefined {
  if (typeof text !== "string" || text.length > MAX_LENGTH) return undefined;
  // A UTF-16 file that was read as UTF-8 has these between its characters. `trim` takes a byte order mark.
  const clean = text.replaceAll("\0", "").replaceAll("\uFFFD", "").trim();
  const [, type, body = "", comment] = KEY_LINE.exec(clean) ?? [];
  const blob = Buffer.from(body, "base64");
  const parts = partsOf(blob);
  if (!type || parts[0]?.toString() !== type) return undefined;
  if (parts.length < (PARTS.find(([pattern]) => pattern.test(type))?.[1] ?? 2)) return undefined;
  const bare = `${type} ${blob.toString("base64")}`;
  const digest = createHash("sha256").update(blob).digest("base64").replace(/=$/, "");
  return { bare, line: comment ? `${bare} ${comment}` : bare, fingerprint: `SHA256:${digest}` };
}

/** The key without its comment, as GitHub stores it. */
export const bareKey = (text: string): string => parsePublicKey(text)?.bare ?? text;

export const fingerprintOf = (text: unknown): string | undefined => parsePublicKey(text)?.fingerprint;

export const publicKey = z.string().refine((text) => parsePublicKey(text) !== undefined, {
  error: ({ input }) =>
    /PRIVATE KEY|PuTTY-User-Key/.test(String(input))
      ? "is a private key. Give the public one, from the file that ends in .pub"
      : "must be one whole public key in OpenSSH's form: its type, its Base64 body and an optional comment",
});
