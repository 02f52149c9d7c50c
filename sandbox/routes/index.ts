import type { Route } from "../kit";
import { activityRoutes } from "./activity";
import { advisoryRoutes } from "./advisories";
import { appAreaRoutes } from "./apps";
import { codeSecurityRoutes } from "./code-security";
import { contentRoutes } from "./contents";
import { environmentRoutes } from "./environments";
import { instanceRoutes } from "./instance";
import { migrationAreaRoutes } from "./migrations";
import { orgRoutes } from "./organization";
import { permissionAreaRoutes } from "./permissions";
import { repositoryAreaRoutes } from "./repositories";
import { runnerAreaRoutes } from "./runners";
import { secretAndVariableRoutes } from "./secrets";
import { teamAreaRoutes } from "./teams";
import { tokenRoutes } from "./tokens";
import { webhookRoutes } from "./webhooks";
import { workflowsRoutes } from "./workflows";

export const routes: Route[] = [
  ...activityRoutes,
  ...advisoryRoutes,
  ...appAreaRoutes,
  ...codeSecurityRoutes,
  ...contentRoutes,
  ...environmentRoutes,
  ...instanceRoutes,
  ...migrationAreaRoutes,
  ...orgRoutes,
  ...permissionAreaRoutes,
  ...repositoryAreaRoutes,
  ...runnerAreaRoutes,
  ...secretAndVariableRoutes,
  ...teamAreaRoutes,
  ...tokenRoutes,
  ...webhookRoutes,
  ...workflowsRoutes,
];
