import type { Route } from "../../kit";

/** Workflow runs, artifacts and caches. */
export const workflowsRoutes: Route[] = [];
