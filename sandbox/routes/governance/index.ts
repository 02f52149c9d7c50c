import type { Route } from "../../kit";

/** Teams, code security, the management interface, advisories and licenses. */
export const governanceRoutes: Route[] = [];
