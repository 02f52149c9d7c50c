import type { Route } from "../../kit";
import { cacheLimitRoutes } from "./caches";
import { oidcRoutes } from "./oidc";
import { permissionRoutes } from "./permissions";

export const permissionAreaRoutes: Route[] = [...permissionRoutes, ...oidcRoutes, ...cacheLimitRoutes];
