import type { Route } from "../../kit";
import { guarded, hasHostedRunners } from "../plans";
import { cacheLimitRoutes } from "./caches";
import { groupRoutes } from "./groups";
import { hostedRoutes } from "./hosted";
import { imageRoutes } from "./images";
import { oidcRoutes } from "./oidc";
import { permissionRoutes } from "./permissions";
import { runnerRoutes } from "./runners";

export { addCustomImage, fleetOf, registerRunner } from "./fleet";
export { propertyClaims } from "./oidc";
export { enterprisePolicy, settingQuirks } from "./policy";

/** Actions settings, OIDC, cache limits and runners. */
export const automationRoutes: Route[] = [
  ...permissionRoutes,
  ...oidcRoutes,
  ...cacheLimitRoutes,
  ...runnerRoutes,
  ...groupRoutes,
  ...guarded(hasHostedRunners, [...hostedRoutes, ...imageRoutes]),
];
