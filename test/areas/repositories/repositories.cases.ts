import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import { publicKeyOf } from "./support";

const KEYS = "/repos/acme/api/keys";
const LABELS = "/repos/acme/api/labels";
const MILESTONES = "/repos/acme/api/milestones";
const AUTOLINKS = "/repos/acme/api/autolinks";
const TICKET = "https://tickets.example.test/<num>";
const key = publicKeyOf("deploy");

const liveKey = async (sandbox: Sandbox) => (await served(sandbox, KEYS))?.find((each: any) => each.key === key);
const removeKey = async (sandbox: Sandbox) => outside(sandbox, "DELETE", `${KEYS}/${(await liveKey(sandbox)).id}`);

const labels: KindCase = {
  kind: "RepoLabels",
  inputs: { repository: "api", labels: { bug: { color: "FF0000" }, "area/ci": { description: "Pipelines" } } },
  ask: async (sandbox) => ({
    bug: (await served(sandbox, `${LABELS}/bug`))?.color,
    ci: (await served(sandbox, `${LABELS}/area%2Fci`))?.description,
    unlisted: (await served(sandbox, `${LABELS}/wontfix`))?.name,
  }),
  created: { bug: "ff0000", ci: "Pipelines", unlisted: "wontfix" },
  update: {
    inputs: { labels: { bug: { color: "00ff00" } } },
    expected: { bug: "00ff00", ci: undefined, unlisted: "wontfix" },
  },
  edit: { make: (sandbox) => outside(sandbox, "DELETE", `${LABELS}/bug`), drifted: ["labels"] },
  destroyed: { bug: "ff0000", ci: "Pipelines", unlisted: "wontfix" },
};

const LEDGER = "/repos/acme/ledger";
const RELEASE = "/repos/acme/api/branches/release%2F1";

export const cases: KindCase[] = [
  {
    kind: "Repository",
    inputs: {
      name: "ledger",
      description: "Books",
      topics: ["money"],
      autoInit: true,
      defaultBranch: "trunk",
      allowRebaseMerge: false,
      vulnerabilityAlerts: true,
      securityUpdates: true,
      onDelete: "delete",
    },
    ask: (sandbox) => served(sandbox, LEDGER),
    created: {
      private: true,
      description: "Books",
      topics: ["money"],
      default_branch: "trunk",
      allow_rebase_merge: false,
    },
    update: { inputs: { hasWiki: false, topics: [] }, expected: { has_wiki: false, topics: [] } },
    edit: {
      make: (sandbox) => outside(sandbox, "PATCH", LEDGER, { allow_rebase_merge: true }),
      drifted: ["allowRebaseMerge"],
    },
    remove: (sandbox) => outside(sandbox, "DELETE", LEDGER),
  },
  {
    kind: "Branch",
    inputs: { repository: "api", name: "release/1", onDelete: "delete" },
    ask: (sandbox) => served(sandbox, RELEASE),
    created: { name: "release/1" },
    remove: (sandbox) => outside(sandbox, "DELETE", "/repos/acme/api/git/refs/heads/release/1"),
  },
  {
    kind: "DeployKey",
    inputs: { repository: "api", key: `${key} deploy@example.test\n`, title: "Deploy", readOnly: true },
    ask: liveKey,
    created: { title: "Deploy", read_only: true },
    update: { inputs: { readOnly: false }, expected: { title: "Deploy", read_only: false } },
    edit: {
      async make(sandbox) {
        await removeKey(sandbox);
        await outside(sandbox, "POST", KEYS, { key, title: "Deploy", read_only: false });
      },
      drifted: ["readOnly"],
    },
    remove: removeKey,
  },
  {
    kind: "RepoMilestones",
    inputs: {
      repository: "api",
      milestones: { v1: { state: "closed" }, v2: { dueOn: "2030-06-30" } },
      onDelete: "remove",
    },
    ask: (sandbox) => served(sandbox, `${MILESTONES}?state=all`),
    created: [
      { title: "v1", state: "closed" },
      { title: "v2", due_on: "2030-06-30T08:00:00Z" },
    ],
    update: {
      inputs: { milestones: { v2: { dueOn: "", description: "Later" } } },
      expected: [{ title: "v2", number: 2, due_on: null, description: "Later" }],
    },
    edit: {
      make: (sandbox) => outside(sandbox, "PATCH", `${MILESTONES}/1`, { state: "open" }),
      drifted: ["milestones"],
    },
    destroyed: [],
  },
  {
    kind: "RepoAutolinks",
    inputs: { repository: "api", autolinks: { "OPS-": { urlTemplate: TICKET } }, onDelete: "remove" },
    ask: (sandbox) => served(sandbox, AUTOLINKS),
    created: [{ key_prefix: "OPS-", url_template: TICKET, is_alphanumeric: true }],
    update: {
      inputs: { autolinks: { "OPS-": { urlTemplate: TICKET, isAlphanumeric: false } } },
      expected: [{ key_prefix: "OPS-", is_alphanumeric: false }],
    },
    edit: {
      make: async (sandbox) => outside(sandbox, "DELETE", `${AUTOLINKS}/${(await served(sandbox, AUTOLINKS))[0].id}`),
      drifted: ["autolinks"],
    },
    destroyed: [],
    unavailable: { free: /plan does not include this/ },
  },
  labels,
  {
    ...labels,
    title: "that are removed on delete",
    inputs: { ...labels.inputs, onDelete: "remove" },
    destroyed: { bug: undefined, ci: undefined, unlisted: "wontfix" },
  },
];
