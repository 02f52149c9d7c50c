import { finderOf, type Call } from "../provider/call";
import { activity } from "./activity/operations";
import { apps } from "./apps/operations";
import { contents } from "./contents/operations";
import { migrations } from "./migrations/operations";
import { runners } from "./runners/operations";
import { tokens } from "./tokens/operations";
import { webhooks } from "./webhooks/operations";
import { workflows } from "./workflows/operations";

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
