import type { Route } from "../../kit";
import { eventRoutes } from "./events";
import { issueRoutes } from "./issues";
import { notificationRoutes } from "./notifications";
import { searchRoutes } from "./search";

/** Comments, search, notifications and events. */
export const activityRoutes: Route[] = [...issueRoutes, ...searchRoutes, ...notificationRoutes, ...eventRoutes];
