import { isRecord } from "../provider/schema";
import { GIVEN_AT_CREATION } from "../resources/data-layout";
import type { DataResource } from "./declare";

/** Gives each parent the values of its children that it cannot be created without. Those that it has itself win. */
export function passToParents(resources: DataResource[]): void {
  for (const child of resources) {
    const { parent, kind, inputs } = child;
    const passed = GIVEN_AT_CREATION[kind.name];
    if (!parent || !passed || passed.unless.some((input) => input in parent.inputs)) continue;
    const [values, own = {}] = [inputs[passed.input], parent.inputs[passed.as]];
    if (!isRecord(values) || !isRecord(own)) continue;
    const taken = new Set(Object.keys(own).map((name) => name.toLowerCase()));
    const added = new Map(Object.entries(values).filter(([name]) => !taken.has(name.toLowerCase())));
    if (added.size === 0) continue;
    parent.inputs[passed.as] = { ...own, ...Object.fromEntries(added) };
    const ownOrigin = parent.originOf.bind(parent);
    parent.originOf = (path) =>
      path[0] === passed.as && added.has(String(path[1]))
        ? child.originOf([passed.input, ...path.slice(1)])
        : ownOrigin(path);
  }
}
