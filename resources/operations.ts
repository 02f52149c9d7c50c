import { finderOf, type Call } from "../provider/call";
import { areas } from "./registry/operations";

export { areas };

export const operations: Call[] = Object.values(areas).flat();

export const operationNamed = finderOf(operations);
