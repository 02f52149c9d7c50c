import { actionsFor, hasId, type Trail } from "../../provider/trail";
import { orgWebhook, repoWebhook } from "./webhook";

export const trails = [orgWebhook, repoWebhook].map((kind): Trail => ({
  kind,
  about: hasId("hook_id"),
  created: ["hook.create"],
  removed: ["hook.destroy"],
  fields: {
    ...actionsFor(["url", "contentType", "secret", "insecureSsl"], "hook.config_changed"),
    events: ["hook.events_changed"],
    active: ["hook.active_changed"],
  },
  fits: (event, path, live) => path !== "active" || (event.active ?? live) === live,
}));
