import type { Route } from "../../kit";
import { artifactSource } from "./artifacts";
import { logSources } from "./logs";
import { storageRoute } from "./storage";

export const downloadRoutes: Route[] = [storageRoute({ ...logSources, artifact: artifactSource })];
