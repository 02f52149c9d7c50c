// What must not, or cannot, be written into a data file.
import { knownSecrets } from "../../api/masking";
import { filledIn } from "../../datafiles";
import { UNKNOWN } from "../../provider/compare";
import { credentialSign, holdsCredential } from "../../provider/credential-like";
import type { Props } from "../../provider/fields";
import { describeFailure, parseInputs } from "../../provider/inputs";
import type { Field, Kind } from "../../provider/kind";
import { referencesIn } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { entriesOf, isRecord } from "../../provider/schema";

const TO_CONFIG = "Put it in the config, and write { fromConfig: exposed:KEY }.";

function keysIn(value: unknown): string[] {
  return [...(isRecord(value) ? Object.keys(value) : []), ...entriesOf(value).flatMap(([, inner]) => keysIn(inner))];
}

/** Each text with the key that it stands under. */
function textsUnder(value: unknown, key: string): [text: string, key: string][] {
  if (typeof value === "string") return [[value, key]];
  return entriesOf(value).flatMap(([step, inner]) => textsUnder(inner, typeof step === "string" ? step : key));
}

/** Why the files cannot give the value that `inputs` has for a field. What they had `before` is not judged again. */
export function whyUnwritable(kind: Kind, field: Field, inputs: Props, before: unknown): string | undefined {
  const value = inputs[field.name];
  const references = referencesIn(kind, { [field.name]: value });
  const names = new Set([...keysIn(value), ...references.map(({ ref }) => String(ref))]);
  const known = new Set([...keysIn(before), ...textsUnder(before, "").map(([text]) => text)]);
  const keptUnder = field.name === kind.valueField && typeof inputs.name === "string" ? inputs.name : "";
  // Only a set has keys that people chose, such as the name of a custom property.
  const texts = textsUnder(value, keptUnder).map(([text, key]) => [text, kind.set ? key : keptUnder] as const);
  for (const [text, key] of [...texts, ...keysIn(value).map((text) => [text, ""] as const)]) {
    if (known.has(text)) continue;
    if (knownSecrets().mask(text) !== text) return `the live value holds a secret of the stack. ${TO_CONFIG}`;
    const isName = field.identity !== undefined || names.has(text);
    if (isName ? holdsCredential(text) : credentialSign(text, key)) {
      return `the live value looks like a credential. ${TO_CONFIG}`;
    }
  }
  const isForeign = references.some(
    ({ referent, ref }) => referent === repositories && !/^[^/]+$/.test(typeof ref === "string" ? ref : ""),
  );
  return isForeign ? "it names a repository by its id or with an owner, which data files cannot." : undefined;
}

export function whyInvalid(kind: Kind, inputs: Props): string | undefined {
  const { failures } = parseInputs(kind.fields, kind.constraints ?? [], filledIn(inputs, () => UNKNOWN) as Props);
  return failures.length > 0
    ? `The files would not be valid (${failures.map(describeFailure).join("; ")}).`
    : undefined;
}
