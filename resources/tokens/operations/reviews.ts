import { z } from "zod";
import { ApiError } from "../../../api/errors";
import { path } from "../../../api/path";
import { requestAccess, requestIdField, requestsPath } from "../data/requests";
import { defineOperation, exactId, id, idArgument, record } from "../../../provider/call";
import { field } from "../../../provider/fields";

const BATCH = 100;
const MAX_REQUESTS = 100_000;

const decision = {
  action: field(z.enum(["approve", "deny"]), "The decision."),
  reason: field(
    z.string().max(1024, "must have at most 1024 characters").optional(),
    "The reason, shown to the token's owner.",
  ),
};

const review = { scope: "org", access: requestAccess, destructive: true } as const;

export const reviewTokenRequest = defineOperation({
  ...review,
  name: "reviewTokenRequest",
  description: "Approves or denies one request to use a fine-grained token. Requires a GitHub App.",
  args: { requestId: requestIdField, ...decision },
  path: ({ requestId }, context) => requestsPath(context) + path`/${requestId}`,
  body: ["action", "reason"],
});

export const reviewTokenRequests = defineOperation({
  ...review,
  name: "reviewTokenRequests",
  description:
    "Approves or denies many requests to use a fine-grained token. Requires a GitHub App.\n\nThey are sent in batches of " +
    "100, which GitHub processes in the background. If a batch fails, the error says how many went before it.",
  args: {
    requestIds: field(z.array(idArgument).max(MAX_REQUESTS), "The ids of the requests. With none, nothing is sent."),
    ...decision,
  },
  result: record("TokenReviews", { requestIds: z.array(id).describe("The requests that the server accepted.") }),
  async run({ requestIds, action, reason }, context) {
    const ids = [...new Map(requestIds.map((each) => [String(each), each])).values()];
    for (let sent = 0; sent < ids.length; sent += BATCH) {
      const body = { pat_request_ids: ids.slice(sent, sent + BATCH).map(exactId), action, reason };
      await context.request("POST", requestsPath(context), body).catch((error: unknown) => {
        if (!(error instanceof ApiError) || (sent === 0 && !error.unclear)) throw error;
        const progress = `The first ${sent} of ${ids.length} requests were accepted. listTokenRequests shows which are left.`;
        throw error.withHint([error.hint, progress].filter(Boolean).join(" "));
      });
    }
    return { requestIds: ids };
  },
});
