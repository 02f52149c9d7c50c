import { z } from "zod";
import { hasStatus } from "../../api/errors";
import type { Context } from "../../provider/context";

/** What a sealed box adds to its content. */
export const SEAL_BYTES = 48;

export interface Sealed {
  encrypted_value: string;
  key_id: string;
}

const publicKey = z.object({
  key_id: z.coerce.string(),
  key: z.base64().refine((key) => Buffer.from(key, "base64").length === 32, "is no public key"),
});

async function seal(value: string, { key, key_id }: z.output<typeof publicKey>): Promise<Sealed> {
  const { default: sodium } = await import("libsodium-wrappers");
  await sodium.ready;
  const box = sodium.crypto_box_seal(Buffer.from(value), Buffer.from(key, "base64"));
  return { encrypted_value: Buffer.from(box).toString("base64"), key_id };
}

/** Seals `value` with the key at `keyPath` and sends it. If the key has been rotated meanwhile, does so once more. */
export async function sendSealed<T>(
  value: string,
  keyPath: string,
  context: Context,
  send: (sealed: Sealed) => Promise<T>,
): Promise<T> {
  const currentKey = (): Promise<z.output<typeof publicKey>> =>
    context.once(keyPath, () => context.api.get(keyPath, publicKey));
  const key = await currentKey();
  try {
    return await send(await seal(value, key));
  } catch (error) {
    if (!hasStatus(error, 422)) throw error;
    if ((await currentKey()) === key) context.forget(keyPath);
    const newKey = await currentKey();
    if (newKey.key_id === key.key_id) throw error;
    return send(await seal(value, newKey));
  }
}
