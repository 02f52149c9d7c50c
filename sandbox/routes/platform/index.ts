import type { Route } from "../../kit";

/** Advisories, licenses, tokens, migrations, imports and the marketplace. */
export const platformRoutes: Route[] = [];
