import type { Route } from "../../kit";
import { attachmentRoutes } from "./attachments";
import { configurationRoutes } from "./configurations";

export const codeSecurityRoutes: Route[] = [...configurationRoutes, ...attachmentRoutes];
