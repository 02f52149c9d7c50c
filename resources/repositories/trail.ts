import { actionsFor, isInRepository, type Trail } from "../../provider/trail";
import { fingerprintOf } from "../instance/public-key";
import { deployKey } from "./deploy-key";
import { repository } from "./repository";

const withoutPrefix = (fingerprint: unknown): string => String(fingerprint).replace(/^SHA256:/, "");

export const trails: Trail[] = [
  {
    kind: repository,
    about:
      ({ name }, { id, org }) =>
      (event) =>
        isInRepository(event, { id: Number(id), fullName: `${org}/${String(name)}` }),
    created: ["repo.create"],
    removed: ["repo.destroy"],
    fields: {
      name: ["repo.rename"],
      visibility: ["repo.access"],
      archived: ["repo.archived", "repo.unarchived"],
      defaultBranch: ["repo.update_default_branch"],
      topics: ["repo.add_topic", "repo.remove_topic"],
      vulnerabilityAlerts: ["repository_vulnerability_alerts.enable", "repository_vulnerability_alerts.disable"],
      ...actionsFor(["allowMergeCommit", "allowSquashMerge", "allowRebaseMerge"], "repo.change_merge_setting"),
    },
    fits({ action, visibility, topic }, path, live) {
      if (path === "visibility") return (visibility ?? live) === live;
      if (path === "topics") return [live].flat().includes(topic) === (action === "repo.add_topic");
      if (path === "archived") return live === (action === "repo.archived");
      return path !== "vulnerabilityAlerts" || live === action.endsWith(".enable");
    },
  },
  {
    kind: deployKey,
    about:
      ({ key }) =>
      ({ fingerprint }) =>
        typeof fingerprint === "string" && withoutPrefix(fingerprint) === withoutPrefix(fingerprintOf(key)),
    created: ["public_key.create"],
    removed: ["public_key.delete"],
    // A key cannot be edited, only added again.
    fields: actionsFor(["title", "readOnly"], "public_key.create"),
  },
];
