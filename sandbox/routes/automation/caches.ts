import { z } from "zod";
import type { Route } from "../../kit";
import { type Setting, settingRoutes } from "./setting";

function limit(name: string, field: string, usual: number, most: number): Route[] {
  const setting: Setting = {
    path: `cache/${name}-limit`,
    body: z.object({ [field]: z.int().min(1).max(most).optional() }),
    defaults: { [field]: usual },
    inherits: true,
    refusal: 400,
    access: { only: "cloud" },
  };
  return [...settingRoutes("org", setting, "/organizations/{org}/actions"), ...settingRoutes("repo", setting)];
}

export const cacheLimitRoutes: Route[] = [
  ...limit("retention", "max_cache_retention_days", 7, 365),
  ...limit("storage", "max_cache_size_gb", 10, 10_000),
];
