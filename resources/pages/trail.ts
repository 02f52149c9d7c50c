import type { Trail } from "../../provider/trail";
import { repoPages } from "./repo-pages";

export const trails: Trail[] = [
  {
    kind: repoPages,
    created: ["repo.pages_create"],
    removed: ["repo.pages_destroy"],
    fields: {
      cname: ["repo.pages_cname"],
      "source.*": ["repo.pages_source"],
      httpsEnforced: ["repo.pages_https_redirect_enabled", "repo.pages_https_redirect_disabled"],
      public: ["repo.pages_public", "repo.pages_private"],
    },
    fits: ({ action }, _path, live) => typeof live !== "boolean" || live === /_(enabled|public)$/.test(action),
  },
];
