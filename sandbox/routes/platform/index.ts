import type { Route } from "../../kit";
import { globalAdvisoryRoutes } from "./global-advisories";
import { licenseRoutes } from "./license";
import { repositoryAdvisoryRoutes } from "./repository-advisories";

/** Advisories, licenses, tokens, migrations, imports and the marketplace. */
export const platformRoutes: Route[] = [...globalAdvisoryRoutes, ...repositoryAdvisoryRoutes, ...licenseRoutes];
