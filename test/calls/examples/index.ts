import type { Example, Examples } from "../../support/calls";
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

export const examplesByArea: Record<string, Examples> = {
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

export function examplesOf(name: string): Example[] {
  return Object.values(examplesByArea).flatMap((examples) => examples[name] ?? []);
}
