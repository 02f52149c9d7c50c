import type { Route } from "../../kit";
import { guarded, hasExternalGroups } from "../plans";
import { externalGroupRoutes } from "./external-groups";
import { teamRoutes } from "./teams";

export const teamAreaRoutes: Route[] = [...teamRoutes, ...guarded(hasExternalGroups, externalGroupRoutes)];
