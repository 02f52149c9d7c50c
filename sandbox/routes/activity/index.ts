import type { Route } from "../../kit";

/** OAuth, token requests, migrations, search, events, the marketplace and webhook deliveries. */
export const activityRoutes: Route[] = [];
