import { isRecord } from "../../provider/compare";
import type { Props } from "../../provider/fields";

/** How the engine marks a secret in a state. */
const SIGNATURE_KEY = "4dabf18193072939515e22adb298388d";
const SECRET_SIGNATURE = "1b47061264138c4ac30d75fd1eb44270";

export interface Revealed {
  /** Without the engine's wrappers, and without the keys in `undecrypted`. */
  values: Props;
  secret: string[];
  /** Those of `secret` that hold ciphertext. */
  undecrypted: string[];
}

export function reveal(props: Props): Revealed {
  const revealed: Revealed = { values: {}, secret: secretKeys(props), undecrypted: [] };
  for (const key of Object.keys(props).filter(isData)) {
    const seen = { ciphertext: false };
    const value = revealed.secret.includes(key) ? unwrap(props[key], seen) : props[key];
    if (seen.ciphertext) revealed.undecrypted.push(key);
    else revealed.values[key] = value;
  }
  return revealed;
}

/** The keys that hold a secret at any depth. */
export function secretKeys(props: Props): string[] {
  return Object.keys(props).filter((key) => isData(key) && holdsSecret(props[key]));
}

/** Every secret at any depth of a state or a plan, whichever provider it belongs to. */
export function markedIn(whole: unknown): unknown[] {
  const found: unknown[] = [];
  const visit = (value: unknown): void => {
    if (typeof value !== "object" || value === null) return;
    if ((value as Props)[SIGNATURE_KEY] === SECRET_SIGNATURE) found.push(unwrap(value, { ciphertext: false }));
    else for (const key of Object.keys(value)) if (isData(key)) visit((value as Props)[key]);
  };
  visit(whole);
  return found;
}

function isData(key: string): boolean {
  return key !== "__provider" && key !== "__proto__";
}

function holdsSecret(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return (value as Props)[SIGNATURE_KEY] === SECRET_SIGNATURE || Object.values(value).some(holdsSecret);
}

function unwrap(value: unknown, seen: { ciphertext: boolean }): unknown {
  if (Array.isArray(value)) return value.map((item) => unwrap(item, seen));
  if (!isRecord(value)) return value;
  if (value[SIGNATURE_KEY] !== SECRET_SIGNATURE) {
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, unwrap(item, seen)]));
  }
  if ("value" in value) return unwrap(value.value, seen);
  try {
    if ("plaintext" in value) return unwrap(JSON.parse(value.plaintext as string), seen);
  } catch {
    // Damaged text is treated like ciphertext.
  }
  seen.ciphertext = true;
  return undefined;
}
