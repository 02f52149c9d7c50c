import type { Route } from "../../kit";
import { branchRoutes } from "./branches";

/** Branches, files and dependencies. */
export const contentRoutes: Route[] = [...branchRoutes];
