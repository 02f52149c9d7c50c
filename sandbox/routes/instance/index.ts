import type { Route } from "../../kit";
import { configRunRoutes } from "./config-runs";
import { licenseRoutes } from "./license";
import { metaRoutes } from "./meta";
import { nodeRoutes } from "./nodes";
import { sshKeyRoutes } from "./ssh-keys";

export const instanceRoutes: Route[] = [
  ...configRunRoutes,
  ...licenseRoutes,
  ...metaRoutes,
  ...nodeRoutes,
  ...sshKeyRoutes,
];
