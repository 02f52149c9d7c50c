import { createHash } from "node:crypto";
import { z } from "zod";
import { type Context, type Json, type Route, refuse, route } from "../../kit";
import { type ClusterNode, nodes } from "./nodes";

const PATH = "/manage/v1/access/ssh";

function fingerprint(key: string): string {
  const hash = createHash("md5").update(Buffer.from(key.split(" ")[1] ?? "", "base64"));
  return hash.digest("hex").replace(/..(?!$)/g, "$&:");
}

/** The reply is 200 even if every node fails. */
function onEveryNode(ctx: Context, change: (node: ClusterNode, key: string) => Json): Json[] {
  const key = /^(?:ssh|ecdsa|sk)-\S+ AAAA[\w+/]+=*(?= |$)/.exec(ctx.body(z.object({ key: z.string() })).key)?.[0];
  if (!key) throw refuse(400, "This is not a public SSH key.");
  return ctx.state(nodes).map((node) => {
    const { hostname, uuid, failure } = node;
    return { hostname, uuid, ...(failure ? { error: failure } : change(node, key)) };
  });
}

export const sshKeyRoutes: Route[] = [
  // The list is that of the node that answers, so it hides a failure on any other.
  route(`GET ${PATH}`, {}, (ctx) => {
    const field = ctx.settings.dialect === "service" ? "fingeprint" : "fingerprint";
    return (ctx.state(nodes)[0]?.sshKeys ?? []).map((key) => ({ key, [field]: fingerprint(key) }));
  }),

  route(`POST ${PATH}`, {}, (ctx) =>
    onEveryNode(ctx, ({ sshKeys }, key) => {
      const modified = !sshKeys.includes(key);
      if (modified) sshKeys.push(key);
      return { message: modified ? "SSH key added successfully" : "SSH key already present", modified };
    }),
  ),

  route(`DELETE ${PATH}`, {}, (ctx) =>
    onEveryNode(ctx, (node, key) => {
      node.sshKeys = node.sshKeys.filter((other) => other !== key);
      return { message: "SSH key removed successfully" };
    }),
  ),
];
