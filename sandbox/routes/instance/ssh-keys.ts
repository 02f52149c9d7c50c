import { createHash } from "node:crypto";
import { z } from "zod";
import { type Context, type Json, type Route, intake, refuse, route } from "../../kit";
import { type ClusterNode, nodes } from "./nodes";

const PATH = "/manage/v1/access/ssh";
/** The type and the body of a key, without its comment. */
const BARE_KEY = /^(?:ssh|ecdsa|sk)-\S+ AAAA[\w+/]+=*(?= |$)/;

function fingerprint(key: string): string {
  const hash = createHash("md5").update(Buffer.from(key.split(" ")[1] ?? "", "base64"));
  return hash.digest("hex").replace(/..(?!$)/g, "$&:");
}

/** The reply is 200 even if every node fails. */
function onEveryNode(ctx: Context, change: (node: ClusterNode, key: string) => Json): Json[] {
  const key = BARE_KEY.exec(ctx.body(z.object({ key: z.string() })).key)?.[0];
  if (!key) throw refuse(400, "This is not a public SSH key.");
  return ctx.state(nodes).map((node) => {
    const { hostname, uuid, failure } = node;
    return { hostname, uuid, ...(failure ? { error: failure } : change(node, key)) };
  });
}

const keysIntake = intake(
  z.array(z.object({ key: z.string() })),
  (ctx, listed) => {
    for (const node of ctx.state(nodes)) node.sshKeys = listed.map(({ key }) => BARE_KEY.exec(key)?.[0] ?? key);
  },
  { covers: ["/manage/v1"] },
);

export const sshKeyRoutes: Route[] = [
  // The list is that of the node that answers, so it hides a failure on any other.
  route(
    `GET ${PATH}`,
    {},
    (ctx) => {
      const field = ctx.settings.dialect === "service" ? "fingeprint" : "fingerprint";
      return (ctx.state(nodes)[0]?.sshKeys ?? []).map((key) => ({ key, [field]: fingerprint(key) }));
    },
    keysIntake,
  ),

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
