import type { Route } from "../kit";
import { activityRoutes } from "./activity";
import { appRoutes } from "./apps";
import { automationRoutes } from "./automation";
import { contentRoutes } from "./contents";
import { environmentRoutes } from "./environments";
import { governanceRoutes } from "./governance";
import { hookRoutes } from "./hooks";
import { metaRoutes } from "./meta";
import { orgRoutes } from "./orgs";
import { platformRoutes } from "./platform";
import { repositoryRoutes } from "./repositories";
import { secretAndVariableRoutes } from "./secrets";
import { workflowsRoutes } from "./workflows";

export const routes: Route[] = [
  ...metaRoutes,
  ...orgRoutes,
  ...repositoryRoutes,
  ...environmentRoutes,
  ...appRoutes,
  ...secretAndVariableRoutes,
  ...hookRoutes,
  ...governanceRoutes,
  ...automationRoutes,
  ...workflowsRoutes,
  ...contentRoutes,
  ...activityRoutes,
  ...platformRoutes,
];
