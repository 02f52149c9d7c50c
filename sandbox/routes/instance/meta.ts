import { SERVER_VERSION, apiVersions } from "../../core/protocol";
import { ANYONE, DERIVED, type Route, refuse, route } from "../../kit";

export const metaRoutes: Route[] = [
  route("GET /meta", { takes: ANYONE }, (ctx) => ({
    verifiable_password_authentication: false,
    ...(ctx.settings.edition === "server" && { installed_version: SERVER_VERSION }),
  })),

  route("GET /versions", { takes: ANYONE, only: "cloud" }, (ctx) => apiVersions(ctx.settings)),

  route(
    "GET /rate_limit",
    { takes: [...ANYONE, "client"], bucket: "none" },
    (ctx) => {
      const resources = ctx.visit.quotas();
      if (!resources) throw refuse(404, "Rate limiting is not enabled.");
      return { resources, ...(ctx.apiVersion === "2022-11-28" && { rate: resources.core }) };
    },
    DERIVED,
  ),
];
