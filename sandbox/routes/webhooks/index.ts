import type { Route } from "../../kit";
import { deliveryRoutes } from "./deliveries";
import { hookRoutes } from "./hooks";

export const webhookRoutes: Route[] = [...deliveryRoutes, ...hookRoutes];
