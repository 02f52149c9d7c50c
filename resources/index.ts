import type { Kind } from "../provider/kind";
import * as contents from "./contents";
import * as codeSecurity from "./code-security";
import * as instance from "./instance";
import { unknownKind } from "./load";
import * as migrations from "./migrations";
import * as permissions from "./permissions";
import * as runners from "./runners";
import * as secrets from "./secrets";
import * as teams from "./teams";
import * as webhooks from "./webhooks";
import * as workflows from "./workflows";

/** Every kind, by the folder that holds it. */
export const areas: Record<string, Kind[]> = {
  secrets: secrets.kinds,
  webhooks: webhooks.kinds,
  teams: teams.kinds,
  "code-security": codeSecurity.kinds,
  permissions: permissions.kinds,
  runners: runners.kinds,
  workflows: workflows.kinds,
  contents: contents.kinds,
  migrations: migrations.kinds,
  instance: instance.kinds,
};

export const kinds: Kind[] = Object.values(areas).flat();

export function kindNamed(name: string): Kind {
  const kind = kinds.find((candidate) => candidate.name === name);
  if (!kind) throw unknownKind(name);
  return kind;
}
