import { secretsAndHooks } from "./actions";
import { environments } from "./environments";
import { memberships, orgSettings } from "./organization";
import { protectionByGraphql, protectionByRest } from "./protection";
import { repositories } from "./repositories";
import { roles } from "./roles";
import { rulesets } from "./rulesets";
import { access, teams } from "./teams";
import type { Topic } from "./topic";

/** In the order in which they are created. */
export const topics: Topic[] = [
  orgSettings,
  memberships,
  secretsAndHooks,
  repositories,
  teams,
  access,
  roles,
  protectionByRest,
  protectionByGraphql,
  rulesets,
  environments,
];
