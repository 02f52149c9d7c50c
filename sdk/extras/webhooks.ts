import { createHmac, timingSafeEqual } from "node:crypto";
import { CharterError } from "../../api/errors";

/** The arguments of {@link verifyWebhookSignature}. */
export interface VerifyWebhookSignatureArgs {
  /** The webhook's secret. While you rotate it, give both. */
  secret: string | string[];
  /** The request's body exactly as it arrived, before any parsing. */
  body: string | Uint8Array;
  /** The header `X-Hub-Signature-256`, which may be missing. */
  signature: string | string[] | null | undefined;
}

/**
 * Whether a delivery was signed with the secret. It compares in constant time and sends nothing. A missing or malformed
 * signature is false, and so is one made with SHA-1.
 */
export function verifyWebhookSignature({ secret, body, signature }: VerifyWebhookSignatureArgs): boolean {
  const secrets = [secret].flat();
  // An unset variable reads as empty, and anyone can sign with an empty key.
  if (secrets.length === 0 || secrets.some((each) => typeof each !== "string" || each === "")) {
    throw new CharterError("verifyWebhookSignature: secret: must be text that is not empty");
  }
  if (typeof body !== "string" && !ArrayBuffer.isView(body)) {
    throw new CharterError("verifyWebhookSignature: body: must be the text or bytes that arrived, not parsed JSON");
  }
  const claimed = /^(?:sha256=)?([\da-f]{64})$/i.exec(String(signature))?.[1];
  if (claimed === undefined) return false;
  return secrets.some((key) =>
    timingSafeEqual(createHmac("sha256", key).update(body).digest(), Buffer.from(claimed, "hex")),
  );
}
