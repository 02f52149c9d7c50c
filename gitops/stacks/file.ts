import { MB, readText } from "../../api/input";
import { parseStack, type Stack } from "./parse";

export const MAX_STATE_BYTES = 256 * MB;

/** `-` is standard input. */
export async function readStateFile(path: string): Promise<Stack> {
  return parseStack(await readText(path, "the state", MAX_STATE_BYTES), path === "-" ? "standard input" : path);
}
