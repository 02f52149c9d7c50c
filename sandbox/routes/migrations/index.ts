import type { Route } from "../../kit";
import { importRoutes } from "./imports";
import { migrationRoutes } from "./migrations";

export const migrationAreaRoutes: Route[] = [...importRoutes, ...migrationRoutes];
