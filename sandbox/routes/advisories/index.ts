import type { Route } from "../../kit";
import { globalAdvisoryRoutes } from "./global-advisories";
import { repositoryAdvisoryRoutes } from "./repository-advisories";

export const advisoryRoutes: Route[] = [...globalAdvisoryRoutes, ...repositoryAdvisoryRoutes];
