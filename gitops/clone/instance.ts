import { z } from "zod";
import { CONSOLE } from "../../resources/instance/console";
import { parsePublicKey } from "../../resources/instance/public-key";
import { nodes } from "../../sandbox/routes/instance/nodes";
import type { Part } from "./source";

const nodeReply = z.object({ hostname: z.string(), uuid: z.string(), cluster_roles: z.array(z.string()).default([]) });

export const managementPart: Part = {
  label: "nodes and SSH keys",
  paths: ["/manage/v1"],
  async copy(source) {
    const keys = await source.get("/manage/v1/access/ssh", z.array(z.object({ key: z.string() })), CONSOLE);
    const cluster = await source.get("/manage/v1/config/nodes", z.object({ nodes: z.array(nodeReply) }), CONSOLE);
    const copies = cluster.nodes.map(({ cluster_roles: roles, ...node }) => {
      return { ...node, roles, sshKeys: keys.map(({ key }) => parsePublicKey(key)?.bare ?? key) };
    });
    source.world.state(nodes).splice(0, Infinity, ...copies);
  },
};
