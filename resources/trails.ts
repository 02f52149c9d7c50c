import type { Trail } from "../provider/trail";
import { trails as access } from "./access/trail";
import { trails as environments } from "./environments/trail";
import { trails as members } from "./members/trail";
import { trails as organization } from "./organization/trail";
import { trails as pages } from "./pages/trail";
import { trails as permissions } from "./permissions/trail";
import { trails as protection } from "./protection/trail";
import { trails as repositories } from "./repositories/trail";
import { trails as rulesets } from "./rulesets/trail";
import { trails as runners } from "./runners/trail";
import { trails as secrets } from "./secrets/trail";
import { trails as teams } from "./teams/trail";
import { trails as webhooks } from "./webhooks/trail";

const areas: Trail[][] = [
  access,
  environments,
  members,
  organization,
  pages,
  permissions,
  protection,
  repositories,
  rulesets,
  runners,
  secrets,
  teams,
  webhooks,
];

/** By the name of its kind. A kind without one has no known action in the audit log. */
export const trails = new Map(areas.flat().map((trail) => [trail.kind.name, trail]));
