import { z } from "zod";
import { CharterError } from "../../api/errors";
import { parseReply } from "../../api/reply";
import { printable } from "../../api/text";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf } from "../../provider/kind";
import { CONSOLE, consoleAccess } from "./console";
import { parsePublicKey, publicKey } from "./public-key";

const KEYS = "/manage/v1/access/ssh";
const NODES = "/manage/v1/config/nodes";
const ALREADY_GONE = /no such key|key.*(not found|not present|does not exist)/i;

const bare = (key: string): string => parsePublicKey(key)?.bare ?? key;

const inputs = {
  key: field(publicKey, "A public key, as in a `.pub` file. Keys compare by type and body, not by comment.", {
    identity: "fixed",
    canonical: bare,
  }),
};
type Inputs = InputsOf<typeof inputs>;

const keyReply = z.object({ key: z.string() });
const nodesReply = z.object({ nodes: z.array(z.object({ uuid: z.string().nullish() })) });
const resultsReply = z.array(z.object({ hostname: z.string().optional(), error: z.string().nullish() }));

const keys = defineCollection(keyReply, () => ({ ...CONSOLE, path: KEYS, keyOf: ({ key }) => bare(key) }));

async function nodesOf(context: Context): Promise<z.output<typeof nodesReply>["nodes"]> {
  return (await context.once(NODES, () => context.api.find(NODES, nodesReply, CONSOLE)))?.nodes ?? [];
}

/** A server can have many URLs, but only one set of nodes. One that does not name them is known by its URL. */
async function serverOf(context: Context): Promise<string> {
  const uuids = (await nodesOf(context)).flatMap(({ uuid }) => uuid || []);
  return uuids.length > 0 ? uuids.sort().join() : (context.api.settings.manageUrl ?? "");
}

/** The reply is 200 whatever happened, with a result for each node. Both writes can be repeated. */
async function onEveryNode(method: "POST" | "DELETE", { key }: Inputs, context: Context): Promise<void> {
  const body = { key: parsePublicKey(key)?.line };
  const reply = await context.api.request(method, KEYS, body, { ...CONSOLE, repeatable: true });
  const results = parseReply(reply, resultsReply);
  const failed = results.filter(({ error }) => error && !(method === "DELETE" && ALREADY_GONE.test(error)));
  if (failed.length === 0) return;
  const reasons = printable(failed.map(({ hostname = "a node", error }) => `${hostname} (${error})`).join(", "));
  throw new CharterError(`it failed on ${failed.length} of ${results.length} nodes: ${reasons}. Run again to finish.`);
}

async function add(declared: Inputs, context: Context): Promise<void> {
  context.memo.on = "some nodes";
  await onEveryNode("POST", declared, context);
  context.memo.on = "all nodes";
  await keys(context).record({ key: declared.key });
}

export const manageSshKey = defineKind({
  name: "ManageSshKey",
  description:
    "A public key that may log in to the nodes of a GitHub Enterprise Server instance.\n\nIt uses the settings `manageUrl` and " +
    "`managePassword`. Failed logins lock the Management Console, so a rejected password is not sent again in that run.\n\nA " +
    "failure on one node fails the step, and the next run finishes it. The server's list of keys names no nodes: " +
    "where there are several, a key that has left the list counts as drifted, not as gone, and is still deleted.",
  scope: "instance",
  inputs,
  access: consoleAccess,
  // What was given as the key may be a private one.
  label: ({ key }) => parsePublicKey(key)?.fingerprint ?? "",
  identify: async ({ key }, context) => `${await serverOf(context)} ${bare(key)}`,

  async find({ key }, context) {
    const { memo } = context;
    const isListed = (await keys(context).find(bare(key))) !== undefined;
    // A write that failed half way may have left it on a node that the list does not show.
    if (!isListed && !(memo.on && (await nodesOf(context)).length > 1)) return undefined;
    memo.on ??= "all nodes";
    return { values: { key }, drifted: isListed && memo.on === "all nodes" ? [] : ["key"] };
  },

  async list(context) {
    const listed = await keys(context).all();
    // A line with options cannot be declared.
    return listed.map(({ key }) => ({ values: { key }, builtIn: parsePublicKey(key) === undefined }));
  },

  create: add,
  update: (declared, _change, context) => add(declared, context),

  async remove(declared, _live, context) {
    await onEveryNode("DELETE", declared, context);
    await keys(context).forget(bare(declared.key));
  },
});
