import { isRecord } from "../../provider/compare";
import type { Props } from "../../provider/fields";

/** How the engine marks a secret in a state. */
const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

export interface Revealed {
  /** Without the engine's wrappers, and without the keys in `undecrypted`. */
  values: Props;
  /** The keys that hold a secret at any depth. */
  secret: string[];
  /** Those of `secret` that hold ciphertext. */
  undecrypted: string[];
}

export function reveal(props: Props): Revealed {
  const revealed: Revealed = { values: {}, secret: [], undecrypted: [] };
  for (const [key, stored] of Object.entries(props)) {
    if (key === "__provider" || key === "__proto__") continue;
    const seen = { secret: false, ciphertext: false };
    const value = unwrap(stored, seen);
    if (seen.secret) revealed.secret.push(key);
    if (seen.ciphertext) revealed.undecrypted.push(key);
    else revealed.values[key] = value;
  }
  return revealed;
}

function unwrap(value: unknown, seen: { secret: boolean; ciphertext: boolean }): unknown {
  if (Array.isArray(value)) return value.map((item) => unwrap(item, seen));
  if (!isRecord(value)) return value;
  if (value[SIGNATURE_KEY] !== SECRET_SIGNATURE) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unwrap(item, seen)]));
  }
  seen.secret = true;
  try {
    return unwrap("value" in value ? value.value : JSON.parse(value.plaintext as string), seen);
  } catch {
    seen.ciphertext = true;
    return undefined;
  }
}
