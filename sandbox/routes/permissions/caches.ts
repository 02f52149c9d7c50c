import { z } from "zod";
import { type Access, type Route, refuse } from "../../kit";
import { type Setting, settingRoutes } from "./setting";

function limit(name: string, field: string, usual: number, most: number, readAccess?: Access): Route[] {
  const setting: Setting = {
    path: `cache/${name}-limit`,
    body: z.object({ [field]: z.int().min(1).max(most).optional() }),
    defaults: { [field]: usual },
    inherits: true,
    refusal: 400,
    access: { only: "cloud" },
    check({ settings }) {
      if (settings.plan !== "free") return;
      throw refuse(402, "Please ensure your account has a valid payment method on file to access this service.");
    },
  };
  return [
    ...settingRoutes("org", setting, "/organizations/{org}/actions"),
    ...settingRoutes("repo", { ...setting, readAccess }),
  ];
}

export const cacheLimitRoutes: Route[] = [
  ...limit("retention", "max_cache_retention_days", 7, 365),
  ...limit("storage", "max_cache_size_gb", 10, 10_000, { permission: "actions" }),
];
