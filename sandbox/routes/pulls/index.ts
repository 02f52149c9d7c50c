import type { Route } from "../../kit";

/** Pull request comments. */
export const pullsRoutes: Route[] = [];
