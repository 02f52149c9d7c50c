import { finderOf, type Call } from "../provider/call";
import { activity } from "./activity";
import { advisories } from "./advisories";
import { apps } from "./apps";
import { contents } from "./contents";
import { governance } from "./governance";
import { instance } from "./instance";
import { migrations } from "./migrations";
import { runners } from "./runners";
import { secrets } from "./secrets";
import { tokens } from "./tokens";
import { webhooks } from "./webhooks";
import { workflows } from "./workflows";

/** Every data source, by area. */
export const areas: Record<string, Call[]> = {
  activity,
  advisories,
  apps,
  contents,
  governance,
  instance,
  migrations,
  runners,
  secrets,
  tokens,
  webhooks,
  workflows,
};

export const dataSources: Call[] = Object.values(areas).flat();

export const dataSourceNamed = finderOf(dataSources);
