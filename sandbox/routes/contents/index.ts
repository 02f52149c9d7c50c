import type { Route } from "../../kit";
import { branchRoutes } from "./branches";
import { dependencyRoutes } from "./dependencies";
import { fileRoutes } from "./files";

/** Branches, files and dependencies. */
export const contentRoutes: Route[] = [...branchRoutes, ...fileRoutes, ...dependencyRoutes];
