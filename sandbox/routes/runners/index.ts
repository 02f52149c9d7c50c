import type { Route } from "../../kit";
import { guarded, hasHostedRunners } from "../plans";
import { groupRoutes } from "./groups";
import { hostedRoutes } from "./hosted";
import { imageRoutes } from "./images";
import { runnerRoutes } from "./runners";

export const runnerAreaRoutes: Route[] = [
  ...runnerRoutes,
  ...groupRoutes,
  ...guarded(hasHostedRunners, [...hostedRoutes, ...imageRoutes]),
];
