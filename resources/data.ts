import { finderOf, type Call } from "../provider/call";
import { activity } from "./activity/data";
import { advisories } from "./advisories/data";
import { apps } from "./apps/data";
import { contents } from "./contents/data";
import { codeSecurity } from "./code-security/data";
import { instance } from "./instance/data";
import { migrations } from "./migrations/data";
import { runners } from "./runners/data";
import { secrets } from "./secrets/data";
import { teams } from "./teams/data";
import { tokens } from "./tokens/data";
import { webhooks } from "./webhooks/data";
import { workflows } from "./workflows/data";

/** Every data source, by area. */
export const areas: Record<string, Call[]> = {
  activity,
  advisories,
  apps,
  contents,
  "code-security": codeSecurity,
  teams,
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
