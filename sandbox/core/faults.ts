import { z } from "zod";
import type { LoggedRequest } from "./log";

/** Whether a write takes effect: not if the fault comes `before` it. */
const when = z.enum(["before", "after"]).optional();
const status = z.int().min(200).max(599);
const seconds = z.int().min(0);
const selection = {
  method: z.string().optional(),
  /** The exact path without prefix or query, a route pattern such as `/orgs/{org}/hooks`, or a RegExp of the path. */
  path: z.union([z.string(), z.instanceof(RegExp)]).optional(),
  /** How many requests it hits. Default: 1. */
  times: z.union([z.int().min(1), z.literal(Infinity), z.literal("always")]).optional(),
  /** How many matching requests pass first. */
  skip: z.int().min(0).optional(),
};

export const faultSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("status"),
    status,
    when,
    body: z.unknown().optional(),
    headers: z.record(z.string(), z.string()).optional(),
    ...selection,
  }),
  z.strictObject({ kind: z.literal("html"), status: status.optional(), when, ...selection }),
  z.strictObject({ kind: z.literal(["drop", "hang"]), when, ...selection }),
  z.strictObject({ kind: z.literal(["truncate", "endless", "stale", "expired-token"]), ...selection }),
  z.strictObject({
    kind: z.literal("primary-limit"),
    seconds: seconds.optional(),
    status: status.optional(),
    ...selection,
  }),
  z.strictObject({
    kind: z.literal("secondary-limit"),
    seconds: seconds.nullish(),
    status: status.optional(),
    ...selection,
  }),
  z.strictObject({ kind: z.literal("page-shift"), by: z.int().optional(), ...selection }),
]);

export type Fault = z.infer<typeof faultSchema>;

/** Picks the fault, if any, for each request. */
export type FaultChooser = (request: LoggedRequest) => Fault | undefined;

export class Faults {
  private choosers: FaultChooser[] = [];

  get armed(): boolean {
    return this.choosers.length > 0;
  }

  /** The first one added that answers for a request wins. */
  add(...faults: (Fault | FaultChooser)[]): void {
    this.choosers.push(...faults.map((fault) => (typeof fault === "function" ? fault : script(fault))));
  }

  clear(): void {
    this.choosers = [];
  }

  choose(request: LoggedRequest): Fault | undefined {
    for (const chooser of this.choosers) {
      const fault = chooser(request);
      if (fault && applies(fault, request)) return fault;
    }
    return undefined;
  }
}

function script(fault: Fault): FaultChooser {
  const checked = faultSchema.safeParse(fault);
  if (!checked.success) throw new Error(`This is not a sandbox fault:\n${z.prettifyError(checked.error)}`);
  const { skip = 0, times = 1 } = fault;
  let seen = 0;
  return (request) => {
    if (!applies(fault, request)) return undefined;
    seen++;
    return seen > skip && (times === "always" || seen <= skip + times) ? fault : undefined;
  };
}

function applies({ kind, method, path }: Fault, request: LoggedRequest): boolean {
  if (method !== undefined && method.toUpperCase() !== request.method) return false;
  if (kind === "stale" && request.isWrite) return false;
  if (kind === "page-shift" && !isLaterPage(request)) return false;
  if (path instanceof RegExp) return request.path.search(path) >= 0;
  return path === undefined || path === request.path || path === request.route;
}

function isLaterPage({ query }: LoggedRequest): boolean {
  return (query.page ?? "1") !== "1" || "after" in query || "cursor" in query;
}
