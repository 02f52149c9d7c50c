import { finderOf, type Call } from "../provider/call";
import { areas } from "./registry/data";

export { areas };

export const dataSources: Call[] = Object.values(areas).flat();

export const dataSourceNamed = finderOf(dataSources);
