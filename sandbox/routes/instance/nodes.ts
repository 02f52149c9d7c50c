import { randomUUID } from "node:crypto";
import { z } from "zod";
import { type Context, type Route, intake, route, slice } from "../../kit";

export interface ClusterNode {
  hostname: string;
  uuid: string;
  roles: string[];
  /** Type and body, without a comment. */
  sshKeys: string[];
  /** While this is set, every write and check fails on this node, with this text. */
  failure?: string;
}

/** The first node is the one that answers. */
export const nodes = slice<ClusterNode[]>("nodes", () =>
  [
    ["ConsulServer", "JobServer", "WebServer"],
    ["ConsulServer", "GitServer", "MysqlServer"],
    ["ConsulServer", "ElasticsearchServer", "StorageServer"],
  ].map((roles, i) => ({
    hostname: `node-${i + 1}`,
    uuid: randomUUID(),
    roles,
    sshKeys: [],
  })),
);

function health(checked: ClusterNode[], bad: string): string {
  return checked.some((node) => node.failure) ? bad : "OK";
}

function matches(ctx: Context, parameter: string, values: string[]): boolean {
  const wanted = ctx.query.get(parameter)?.split(",");
  return wanted?.some((value) => values.includes(value)) ?? true;
}

const recorded = z.object({ hostname: z.string(), uuid: z.string(), cluster_roles: z.array(z.string()).default([]) });

/** The server lists the keys of one node only, so the copy gives these to every node. */
const nodesIntake = intake(
  z.object({ nodes: z.array(recorded) }),
  (ctx, reply) => {
    const keys = ctx.state(nodes)[0]?.sshKeys ?? [];
    const copies = reply.nodes.map(({ cluster_roles: roles, ...node }) => ({ ...node, roles, sshKeys: [...keys] }));
    ctx.state(nodes).splice(0, Infinity, ...copies);
  },
  { covers: ["/manage/v1"] },
);

export const nodeRoutes: Route[] = [
  route(
    "GET /manage/v1/config/nodes",
    {},
    (ctx) => {
      const roleFilter = ctx.settings.dialect === "service" ? "cluster_role" : "cluster_roles";
      return {
        topology: ctx.state(nodes).length > 1 ? "Cluster" : "SingleNode",
        nodes: ctx
          .state(nodes)
          .filter(({ uuid, roles }) => matches(ctx, "uuid", [uuid]) && matches(ctx, roleFilter, roles))
          .map(({ hostname, uuid, roles }) => ({ hostname, uuid, replica: false, cluster_roles: roles })),
      };
    },
    nodesIntake,
  ),

  route("GET /manage/v1/checks/system-requirements", {}, (ctx) => ({
    status: health(ctx.state(nodes), "FAILED"),
    nodes: ctx.state(nodes).map((node) => {
      const status = health([node], "FAILED");
      return { hostname: node.hostname, status, roles_status: node.roles.map((role) => ({ status, role })) };
    }),
  })),

  route("GET /manage/v1/cluster/status", {}, (ctx) => ({
    status: health(ctx.state(nodes), "CRITICAL"),
    nodes: ctx.state(nodes).map((node) => {
      const status = health([node], "CRITICAL");
      const names = node.roles.map((role) => role.replace("Server", "").toLowerCase());
      const services = names.map((name) => ({ status, name, details: node.failure ?? "" }));
      return { hostname: node.hostname, status, services };
    }),
  })),
];
