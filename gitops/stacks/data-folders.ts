import { DATA_COMPONENT_TYPE } from "../../provider/kind";
import { nameOf, propsIn, stackNameIn, type RawResource } from "./resource";

/** A folder of data files that a stack declares. */
export interface DataFolder {
  /** As `project/stack`. */
  stack: string;
  /** The component's name, with which those of its resources start. */
  name: string;
  /** Its path from the project's folder. */
  from: string;
}

export function dataFoldersIn(resources: Pick<RawResource, "type" | "urn" | "inputs">[]): DataFolder[] {
  const components = new Map(resources.filter(({ type }) => type === DATA_COMPONENT_TYPE).map((raw) => [raw.urn, raw]));
  return [...components.values()].flatMap(({ urn, inputs }) => {
    const { from } = propsIn(inputs);
    return typeof from === "string" ? { stack: stackNameIn(urn) ?? "", name: nameOf(urn), from } : [];
  });
}
