import type { Route } from "../../kit";
import { guarded, hasExternalGroups } from "../plans";
import { attachmentRoutes } from "./attachments";
import { configRunRoutes } from "./config-runs";
import { configurationRoutes } from "./configurations";
import { externalGroupRoutes } from "./external-groups";
import { nodeRoutes } from "./nodes";
import { sshKeyRoutes } from "./ssh-keys";
import { teamRoutes } from "./teams";

/** Teams, code security and the management interface. */
export const governanceRoutes: Route[] = [
  ...teamRoutes,
  ...guarded(hasExternalGroups, externalGroupRoutes),
  ...configurationRoutes,
  ...attachmentRoutes,
  ...nodeRoutes,
  ...sshKeyRoutes,
  ...configRunRoutes,
];
