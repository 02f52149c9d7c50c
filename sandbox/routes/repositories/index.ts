import type { Route } from "../../kit";
import { repositoryRoutes } from "./repositories";

export const repositoryAreaRoutes: Route[] = [...repositoryRoutes];
