import type { Route } from "../../kit";
import { authorizationRoutes } from "./authorizations";
import { tokenRequestRoutes } from "./token-requests";

export const tokenRoutes: Route[] = [...authorizationRoutes, ...tokenRequestRoutes];
