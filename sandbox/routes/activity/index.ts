import type { Route } from "../../kit";
import { eventRoutes } from "./events";
import { issueRoutes } from "./issues";

/** Comments, search, notifications and events. */
export const activityRoutes: Route[] = [...issueRoutes, ...eventRoutes];
