// A set-up file: keeps each exchange with a sandbox in GitHub's dialect, for `check.ts` to hold against the description.
import { createHash } from "node:crypto";
import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import type { Exchange, SandboxOptions } from "../../sandbox";
import { isDocument, type Recording, RECORDINGS } from "./recordings";

const seen = new Set<string>();

/** Exchanges that differ only in numbers and in the length of texts prove the same. */
function shapeOf(line: string) {
  return createHash("sha1").update(line.replace(/\d+/g, "0")).digest("hex");
}

const shortened = (key: string, value: unknown) =>
  key !== "query" && typeof value === "string" && value.length > 4096 ? value.slice(0, 4096) : value;

function keep({ request, reply }: Exchange, { edition = "all" }: SandboxOptions) {
  const { method, route, query, headers, fault } = request;
  if (fault || !("x-github-request-id" in reply.headers || route?.startsWith("/manage/"))) return;
  const recording: Recording = {
    edition,
    method,
    route,
    path: request.path,
    sent: headers["user-agent"] === "pulumi-charter" ? { query, body: request.body } : undefined,
    status: reply.status,
    // Another media type gives another shape, which the description leaves out.
    reply: isDocument(reply.body) && !/\.(raw|html|object)/.test(headers.accept ?? "") ? reply.body : undefined,
  };
  const line = JSON.stringify(recording, shortened);
  const shape = shapeOf(line);
  if (seen.has(shape)) return;
  seen.add(shape);
  mkdirSync(RECORDINGS, { recursive: true });
  appendFileSync(join(RECORDINGS, `${process.pid}.jsonl`), `${line}\n`);
}

vi.mock("../../sandbox/index.ts", async (original) => {
  const module = await original<typeof import("../../sandbox")>();
  return {
    ...module,
    async startSandbox(options: SandboxOptions = {}) {
      const sandbox = await module.startSandbox(options);
      if (options.dialect !== "service") sandbox.onExchange((exchange) => keep(exchange, options));
      return sandbox;
    },
  };
});
