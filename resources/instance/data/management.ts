import { z } from "zod";
import { defineDataSource, record, type CallAccess } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { flag, text } from "../../records";

const access: CallAccess = { permissions: [], credential: "manage", edition: "server" };
const onConsole = { scope: "global", auth: "manage", access } as const;

export const listManageSshKeys = defineDataSource({
  ...onConsole,
  name: "listManageSshKeys",
  description:
    "The SSH keys that give administrative access to a GitHub Enterprise Server instance, as the answering node has them.",
  result: z.array(record("AuthorizedSshKey", { key: text }, { fingerprint: text })),
  path: () => "/manage/v1/access/ssh",
});

const nodeHealth = { hostname: text, status: text };

export const getSystemRequirements = defineDataSource({
  ...onConsole,
  name: "getSystemRequirements",
  description:
    "Whether each node of a GitHub Enterprise Server instance meets the requirements of its roles. The call can take several seconds.",
  result: record("SystemRequirements", {
    status: text,
    nodes: z
      .array(record("NodeRequirements", nodeHealth, { rolesStatus: z.array(z.object({ role: text, status: text })) }))
      .default([]),
  }),
  path: () => "/manage/v1/checks/system-requirements",
});

const service = record("NodeService", { name: text, status: text }, { details: text });

export const getClusterStatus = defineDataSource({
  ...onConsole,
  name: "getClusterStatus",
  description:
    "The health of every service on every node of a GitHub Enterprise Server instance. The call can take several seconds.",
  result: record("ClusterStatus", {
    status: text,
    nodes: z.array(record("NodeStatus", nodeHealth, { services: z.array(service) })).default([]),
  }),
  path: () => "/manage/v1/cluster/status",
});

const names = z
  .array(z.string().regex(/^[\w-]+$/, "must have only letters, digits, _ and -"))
  .min(1, "must not be empty");
const node = record("ClusterNode", { hostname: text }, { uuid: text, replica: flag, clusterRoles: z.array(text) });

export const getClusterNodes = defineDataSource({
  ...onConsole,
  name: "getClusterNodes",
  description: "The topology of a GitHub Enterprise Server instance, and its nodes with their roles.",
  args: {
    uuid: field(names.optional(), "Only the nodes with these ids."),
    clusterRoles: field(names.optional(), "Only nodes with one of these roles, such as `WebServer`."),
  },
  result: record("ClusterNodes", { nodes: z.array(node).default([]) }, { topology: text }),
  path: () => "/manage/v1/config/nodes",
  query({ uuid, clusterRoles }) {
    // The two dialects name this filter differently, and the management API does not tell which it speaks.
    const roles = clusterRoles?.join(",");
    return { uuid: uuid?.join(","), cluster_role: roles, cluster_roles: roles };
  },
});

const nodeRun = record("NodeConfigRun", { hostname: text, running: flag }, { runId: text, successful: flag });

export const getConfigRun = defineDataSource({
  ...onConsole,
  name: "getConfigRun",
  description: "The status of a configuration run on GitHub Enterprise Server, overall and by node.",
  args: { runId: field(z.string().min(1).max(255).optional(), "The run. By default, the latest.") },
  result: record("ConfigRunStatus", { running: flag, nodes: z.array(nodeRun).default([]) }, { successful: flag }),
  path: () => "/manage/v1/config/apply",
  query: ["runId"],
});
