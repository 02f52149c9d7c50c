import { z } from "zod";
import { CharterError } from "../../../api/errors";
import { printable } from "../../../api/text";
import { instant } from "../../activity/data/instant";
import { text } from "../../records";
import { defineOperation, id, record } from "../../../provider/call";
import { fromApi } from "../../../provider/call/schemas";
import { field } from "../../../provider/fields";

const name = z.string().min(1, "must not be empty");
const packageUrl = z.string().regex(/^pkg:\/*[\w.+-]+\/\S+$/, "must be a package URL, such as pkg:npm/left-pad@1.3.0");

const metadata = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()], "must be text, a number or a flag"))
  .refine((entries) => Object.keys(entries).length <= 8, "must have at most 8 keys")
  .optional();

const dependency = z.strictObject({
  packageUrl: packageUrl.optional(),
  relationship: z.enum(["direct", "indirect"]).optional(),
  scope: z.enum(["runtime", "development"]).optional(),
  dependencies: z.array(packageUrl).optional().describe("The package URLs of what it depends on."),
  metadata,
});

const sourceLocation = name.refine(
  (path) => !/^(\/|[a-z]:[/\\])|(^|\/)\.\.(\/|$)/i.test(path),
  "must be relative to the root of the repository",
);

const manifest = z.strictObject({
  name,
  file: z.strictObject({ sourceLocation: sourceLocation.optional() }).optional(),
  resolved: z.record(z.string(), dependency).optional(),
  metadata,
});

/** The keys are the user's own, and are sent unchanged. */
function mapValues<T>(entries: Record<string, T> | undefined, change: (value: T) => object): object | undefined {
  return entries && Object.fromEntries(Object.entries(entries).map(([key, value]) => [key, change(value)]));
}

function spellManifest({ file, resolved, ...rest }: z.output<typeof manifest>): object {
  return {
    ...rest,
    file: file && { source_location: file.sourceLocation },
    resolved: mapValues(resolved, ({ packageUrl, ...others }) => ({ package_url: packageUrl, ...others })),
  };
}

const receipt = record(
  "SnapshotReceipt",
  { id, result: text.describe("`SUCCESS`, or `ACCEPTED` if it was stored without changing the repository's graph.") },
  { createdAt: text, message: text },
);

export const submitDependencySnapshot = defineOperation({
  name: "submitDependencySnapshot",
  description:
    "Submits a commit's dependencies to the dependency graph, for Dependabot alerts and dependency review.\n\n" +
    "It replaces the last snapshot with the same `job.correlator` and `detector.name`.",
  scope: "repository",
  access: { permissions: ["contents"], scope: "repo" },
  args: {
    sha: field(
      z.string().regex(/^[0-9a-f]{7,40}$/i, "must be a commit's SHA, of at most 40 hex digits"),
      "The commit.",
    ),
    ref: field(
      z.string().regex(/^refs\/\S+$/, "must be a full ref, such as refs/heads/main"),
      "The commit's full ref.",
    ),
    job: field(
      z.strictObject({ id: name, correlator: name, htmlUrl: z.url("must be a URL").optional() }),
      "The run that made the snapshot. `correlator` is the same for all runs of one job.",
    ),
    detector: field(z.strictObject({ name, version: name, url: z.url("must be a URL") }), "The tool that made it."),
    manifests: field(
      fromApi(z.record(z.string(), manifest)).optional(),
      "The manifests, under keys of your choice. The API's snake_case field names, as detectors write them, work too.",
    ),
    metadata: field(metadata, "Up to 8 plain values of your own."),
    scanned: field(instant.optional(), "When the scan ran. Defaults to now."),
    version: field(z.int().nonnegative().default(0), "The version of the snapshot."),
  },
  result: receipt,
  async run({ version, sha, ref, job: { htmlUrl, ...job }, detector, manifests, metadata, scanned }, context) {
    const body = {
      ...{ version, sha, ref, detector, metadata },
      job: { ...job, html_url: htmlUrl },
      manifests: mapValues(manifests, spellManifest),
      scanned: scanned ?? new Date(context.clock.now()).toISOString(),
    };
    // Only the latest snapshot of a job counts, so a second copy does no harm.
    const reply = await context.request("POST", `${context.root}/dependency-graph/snapshots`, body, {
      repeatable: true,
    });
    const answer = context.parse(reply, receipt);
    if (answer.result !== "INVALID") return answer;
    throw new CharterError(`The server found the snapshot invalid: ${printable(answer.message ?? "no reason given")}`);
  },
});
