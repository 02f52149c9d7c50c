import type { Route } from "../../kit";
import { artifactRoutes, artifactSource } from "./artifacts";
import { cacheRoutes } from "./caches";
import { concurrencyRoutes } from "./concurrency";
import { controlRoutes } from "./control";
import { logRoutes, logSources } from "./logs";
import { reviewRoutes } from "./reviews";
import { runRoutes } from "./runs";
import { storageRoute } from "./storage";
import { timingRoutes } from "./timing";
import { workflowRoutes } from "./workflows";

/** Workflow runs, artifacts and caches. */
export const workflowsRoutes: Route[] = [
  ...workflowRoutes,
  ...runRoutes,
  ...controlRoutes,
  ...reviewRoutes,
  ...timingRoutes,
  ...logRoutes,
  ...artifactRoutes,
  ...cacheRoutes,
  ...concurrencyRoutes,
  storageRoute({ ...logSources, artifact: artifactSource }),
];
