// What the provider's own check would say of each resource, and what only data may not do.
import { hasUnknown, identityFields, UNKNOWN } from "../provider/compare";
import { holdsCredential } from "../provider/credential-like";
import type { Props } from "../provider/fields";
import { declaredNames } from "../provider/identity";
import { parseInputs } from "../provider/inputs";
import { referencesIn } from "../provider/references";
import { repositories } from "../provider/referent";
import { entriesOf, type Path } from "../provider/schema";
import { EXPOSED_NAMESPACE } from "./config-keys";
import type { DataResource } from "./declare";
import { formatPosition, shown, type Problems } from "./problems";
import { filledIn } from "./values";

/** The inputs as a preview would have them, before the config and the ids are known. */
export function knownInputs({ inputs }: DataResource): Props {
  return filledIn(inputs, () => UNKNOWN) as Props;
}

export function checkResources(resources: DataResource[], problems: Problems): void {
  const claimed = new Map<string, DataResource>();
  for (const resource of resources) {
    const inputs = knownInputs(resource);
    checkInputs(resource, inputs, problems);
    checkBounds(resource, inputs, problems);
    const keys = keysOf(resource, inputs);
    const rival = keys.map((key) => claimed.get(key)).find(Boolean);
    if (!rival) for (const key of keys) claimed.set(key, resource);
    // If their parents are rivals too, that has been reported.
    else if (rival.parent === resource.parent) {
      const what = resource.place.referent?.noun ?? "object";
      const reason = `declares the same ${what} as ${formatPosition(rival.origin)}. Join the two, or remove one.`;
      problems.add(resource.origin, reason);
    }
  }
}

function checkInputs(resource: DataResource, inputs: Props, problems: Problems): void {
  const { kind, place } = resource;
  for (const { field, reason } of parseInputs(kind.fields, kind.constraints ?? [], inputs).failures) {
    const { path, rest } = follow(inputs, field);
    // The parent reports a bad name of its own.
    if (path[0] === place.parentInput || path[0] === "repository") continue;
    const origin = resource.originOf(path);
    const subject = rest === "" ? (origin.path.length > 0 ? "" : `${field} `) : `${shown(rest)} `;
    const context =
      origin.preset !== undefined && path.length <= 1 && rest !== ""
        ? " Add it to the preset, or to each repository."
        : "";
    problems.add(origin, `${subject}${reason.replace(/(?<![.?])$/, ".")}${context}`);
  }
}

/** The steps of a failure's field, which are joined by dots that keys can hold too. `rest` is what the inputs lack. */
function follow(inputs: Props, field: string): { path: Path; rest: string } {
  const path: Path = [];
  let value: unknown = inputs;
  let pending: string | undefined;
  for (const part of field.split(".")) {
    pending = pending === undefined ? part : `${pending}.${part}`;
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, pending)) continue;
    path.push(Array.isArray(value) ? Number(pending) : pending);
    value = Reflect.get(value, pending);
    pending = undefined;
  }
  return { path, rest: pending ?? "" };
}

function checkBounds(resource: DataResource, inputs: Props, problems: Problems): void {
  const { kind, key } = resource;
  for (const { referent, ref, path } of referencesIn(kind, inputs)) {
    // An id can be that of any repository on the server.
    if (referent === repositories && (typeof ref === "number" || ref.includes("/"))) {
      problems.add(resource.originOf(path), "must be a repository of this organization. Give its name alone.");
    }
  }
  for (const [input, value] of entriesOf(inputs)) {
    const isChecked = input === kind.valueField || identityFields(kind).some(({ name }) => name === input);
    if (!isChecked || typeof value !== "string" || value === key || !holdsCredential(value)) continue;
    problems.add(
      resource.originOf([input]),
      `looks like a credential. Run \`pulumi config set --secret ${EXPOSED_NAMESPACE}:KEY\`, and write ` +
        `{ fromConfig: ${EXPOSED_NAMESPACE}:KEY }. If the value was committed, replace it.`,
    );
  }
}

/** Two resources that share one of these would manage one object, or have one name. */
function keysOf({ kind, name, place, parent }: DataResource, inputs: Props): string[] {
  const identity = identityFields(kind).map((field) => inputs[field.name]);
  const isKnown = !hasUnknown(identity) && identity.every((value) => typeof value !== "object");
  const own = inputs[place.nameField?.name ?? ""];
  const canonical = typeof own === "string" ? place.referent?.canonical?.(own) : undefined;
  const names = isKnown ? [JSON.stringify([kind.name, parent?.name, canonical ?? declaredNames(kind, inputs)])] : [];
  return [`${kind.name} ${name}`, ...names];
}
