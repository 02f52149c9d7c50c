import type { Route } from "../../kit";
import { appRoutes } from "./apps";
import { marketplaceRoutes } from "./marketplace";

export const appAreaRoutes: Route[] = [...appRoutes, ...marketplaceRoutes];
