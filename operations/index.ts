import { finderOf, type Call } from "../provider/call";
import { activity } from "./activity";
import { apps } from "./apps";
import { contents } from "./contents";
import { migrations } from "./migrations";
import { runners } from "./runners";
import { tokens } from "./tokens";
import { webhooks } from "./webhooks";
import { workflows } from "./workflows";

/** Every operation, by area. */
export const areas: Record<string, Call[]> = {
  activity,
  apps,
  contents,
  migrations,
  runners,
  tokens,
  webhooks,
  workflows,
};

export const operations: Call[] = Object.values(areas).flat();

export const operationNamed = finderOf(operations);
