import type { z } from "zod";
import { ApiError } from "./errors";
import { isWrite, type Reply } from "./request";

/** Reads a reply's body, or a part of it, leniently: what the schema does not name is no error. */
export function parseReply<T>(reply: Reply, schema: z.ZodType<T>, part: unknown = reply.body): T {
  const result = schema.safeParse(part);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw unexpectedReply(reply, `${issue?.path.join(".") || "body"}: ${issue?.message}`);
}

export function unexpectedReply(reply: Reply, detail: string): ApiError {
  return new ApiError(reply.method, reply.url.origin + reply.url.pathname, {
    reason: `the reply is not what the API describes (${detail})`,
    unclear: isWrite(reply),
    hint: "Check that the base URL is that of the API.",
  });
}
