import type { Route } from "../../kit";
import { authorizationRoutes } from "./authorizations";
import { globalAdvisoryRoutes } from "./global-advisories";
import { licenseRoutes } from "./license";
import { repositoryAdvisoryRoutes } from "./repository-advisories";
import { tokenRequestRoutes } from "./token-requests";

/** Advisories, licenses, tokens, migrations, imports and the marketplace. */
export const platformRoutes: Route[] = [
  ...globalAdvisoryRoutes,
  ...repositoryAdvisoryRoutes,
  ...licenseRoutes,
  ...authorizationRoutes,
  ...tokenRequestRoutes,
];
