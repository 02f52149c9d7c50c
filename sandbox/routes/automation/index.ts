import type { Route } from "../../kit";

/** Actions settings, runners, OIDC and repository contents. */
export const automationRoutes: Route[] = [];
