// Reports what the provider's own check would say of each resource, and what only data may not do.
import type { Props } from "../provider/fields";
import { repositories } from "../provider/referent";
import type { Path } from "../provider/schema";
import { EXPOSED_NAMESPACE } from "./config-keys";
import type { DataResource } from "./declare";
import type { Inspect, Inspection } from "./inspect";
import { formatPosition, shown, type Problems } from "./problems";

const FROM_CONFIG = `{ fromConfig: ${EXPOSED_NAMESPACE}:KEY }`;

export function checkResources(resources: DataResource[], inspect: Inspect, problems: Problems): void {
  const claimed = new Map<string, DataResource>();
  for (const resource of resources) {
    const { kind, name, parent, place, origin } = resource;
    const inspection = inspect(resource);
    checkInputs(resource, inspection, problems);
    checkBounds(resource, inspection, problems);
    // Two resources that share one of these would have one name, or manage one object.
    const { identity } = inspection;
    const keys = [`${kind.name} ${name}`, ...(identity ? [`${kind.name}\n${parent?.name ?? ""}\n${identity}`] : [])];
    const rival = keys.map((key) => claimed.get(key)).find(Boolean);
    if (!rival) for (const key of keys) claimed.set(key, resource);
    // If their parents are rivals too, that has been reported.
    else if (rival.parent === parent) {
      const what = place.referent?.noun ?? "object";
      problems.add(
        origin,
        `declares the same ${what} as ${formatPosition(rival.origin)}. Join the two, or remove one.`,
      );
    }
  }
}

function checkInputs(resource: DataResource, { inputs, failures }: Inspection, problems: Problems): void {
  for (const { field, reason } of failures) {
    const { path, rest } = follow(inputs, field);
    const origin = resource.originOf(path);
    // The problem starts with the keys of its origin, which may not name the input.
    const subject = rest || (origin.path.length > 0 ? "" : field);
    problems.add(origin, `${shown(subject)} ${reason.replace(/(?<![.?])$/, ".")}`.trimStart());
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

function checkBounds(resource: DataResource, { inputs, references, exposing }: Inspection, problems: Problems): void {
  for (const { referent, ref, path } of references) {
    // An id can be that of any repository on the server.
    if (referent === repositories && (typeof ref === "number" || ref.includes("/"))) {
      problems.add(resource.originOf(path), "must be a repository of this organization. Give its name alone.");
    }
  }
  for (const input of exposing) {
    const fix =
      inputs[input] === resource.key ? `a label here, and below it \`${input}: ${FROM_CONFIG}\`` : FROM_CONFIG;
    problems.add(
      resource.originOf([input]),
      `looks like a credential. Run \`pulumi config set --secret ${EXPOSED_NAMESPACE}:KEY\`, and write ${fix}. ` +
        "If it was committed, replace it.",
    );
  }
}
