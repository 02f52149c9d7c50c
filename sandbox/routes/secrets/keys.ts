import { createHash, randomUUID } from "node:crypto";
import sodium from "libsodium-wrappers";
import { type World, invalid, slice } from "../../kit";
import { WITHHELD, copy } from "../../model/copy";

/** Every scope's key pair is derived from this, so that reading a key changes no state. */
const keySeed = slice("key-seed", () => ({ seed: randomUUID() }));

export async function loadSodium(): Promise<void> {
  await sodium.ready;
}

export function rotateKeys(world: World): void {
  world.state(keySeed).seed = randomUUID();
}

function keyPair(world: World, scope: string): { id: string; publicKey: Uint8Array; privateKey: Uint8Array } {
  const pair = sodium.crypto_box_seed_keypair(
    createHash("sha256")
      .update(`${world.state(keySeed).seed} ${scope}`)
      .digest(),
  );
  return { ...pair, id: Buffer.from(pair.publicKey).readBigUInt64BE().toString() };
}

export function publicKey(world: World, scope: string): { key_id: string; key: string } {
  const pair = keyPair(world, scope);
  return { key_id: pair.id, key: Buffer.from(pair.publicKey).toString("base64") };
}

export function seal(plaintext: string, key: string): string {
  return Buffer.from(sodium.crypto_box_seal(Buffer.from(plaintext), Buffer.from(key, "base64"))).toString("base64");
}

export function unseal(world: World, scope: string, keyId: string, sealed: string): Buffer {
  // Only the server that was copied can open what was sealed for it.
  if (keyId === world.state(copy).keyIds[scope]) return Buffer.from(WITHHELD);
  const pair = keyPair(world, scope);
  if (keyId !== pair.id) throw invalid("key_id", "This is not the id of the current public key.");
  try {
    return Buffer.from(sodium.crypto_box_seal_open(Buffer.from(sealed, "base64"), pair.publicKey, pair.privateKey));
  } catch {
    throw invalid("encrypted_value", "The value was not sealed with this public key.");
  }
}
