import type { Route } from "../../kit";
import { issueRoutes } from "./issues";

/** Comments, search, notifications and events. */
export const activityRoutes: Route[] = [...issueRoutes];
