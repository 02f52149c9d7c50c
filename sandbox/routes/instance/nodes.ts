import { randomUUID } from "node:crypto";
import { type Context, type Route, route, slice } from "../../kit";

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

export const nodeRoutes: Route[] = [
  route("GET /manage/v1/config/nodes", {}, (ctx) => {
    const roleFilter = ctx.settings.dialect === "service" ? "cluster_role" : "cluster_roles";
    return {
      topology: ctx.state(nodes).length > 1 ? "Cluster" : "SingleNode",
      nodes: ctx
        .state(nodes)
        .filter(({ uuid, roles }) => matches(ctx, "uuid", [uuid]) && matches(ctx, roleFilter, roles))
        .map(({ hostname, uuid, roles }) => ({ hostname, uuid, replica: false, cluster_roles: roles })),
    };
  }),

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
