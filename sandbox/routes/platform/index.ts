import type { Route } from "../../kit";
import { authorizationRoutes } from "./authorizations";
import { deliveryRoutes } from "./deliveries";
import { globalAdvisoryRoutes } from "./global-advisories";
import { importRoutes } from "./imports";
import { licenseRoutes } from "./license";
import { marketplaceRoutes } from "./marketplace";
import { migrationRoutes } from "./migrations";
import { repositoryAdvisoryRoutes } from "./repository-advisories";
import { tokenRequestRoutes } from "./token-requests";

/** Advisories, licenses, tokens, deliveries, migrations, imports and the marketplace. */
export const platformRoutes: Route[] = [
  ...globalAdvisoryRoutes,
  ...repositoryAdvisoryRoutes,
  ...licenseRoutes,
  ...authorizationRoutes,
  ...tokenRequestRoutes,
  ...deliveryRoutes,
  ...migrationRoutes,
  ...importRoutes,
  ...marketplaceRoutes,
];
