import { posix } from "node:path";
import { z } from "zod";
import { ANYONE, type Context, type Json, type Route, found, refuse, reply, route, slice } from "../../kit";
import { codeSecurity } from "../code-security/security-store";
import { bytesOf, history, resolveRef, treeAt } from "./git";
import { SAMPLE_VULNERABILITIES } from "./samples";

const metadata = z
  .record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]))
  .refine((entries) => Object.keys(entries).length <= 8, "No more than 8 properties are allowed.")
  .optional();
const packageUrl = z.string().startsWith("pkg:");

const resolved = z.strictObject({
  package_url: packageUrl.optional(),
  metadata,
  relationship: z.enum(["direct", "indirect"]).optional(),
  scope: z.enum(["runtime", "development"]).optional(),
  dependencies: z.array(z.string()).optional(),
});
const manifest = z.strictObject({
  name: z.string(),
  file: z.strictObject({ source_location: z.string().optional() }).optional(),
  metadata,
  resolved: z.record(z.string(), resolved).default({}),
});
const snapshot = z.strictObject({
  version: z.int(),
  job: z.strictObject({ id: z.string(), correlator: z.string(), html_url: z.string().optional() }),
  sha: z.string().max(40),
  ref: z.string().startsWith("refs/"),
  detector: z.strictObject({ name: z.string(), version: z.string(), url: z.string() }),
  metadata,
  manifests: z.record(z.string(), manifest).default({}),
  scanned: z.iso.datetime({ offset: true }),
});
type Snapshot = z.output<typeof snapshot>;

/** By repository id. */
export const snapshots = slice<Record<number, Snapshot[]>>("dependency snapshots", () => ({}));

interface Dependency {
  manifest: string;
  package_url: string;
  scope: string;
}

const versions = z.record(z.string(), z.string()).default({});
const packageFile = z.object({ dependencies: versions, devDependencies: versions });

function declaredIn(manifest: string, text: string): Dependency[] {
  const listed = (entries: Record<string, string>, scope: string): Dependency[] =>
    Object.entries(entries).map(([name, version]) => {
      return { manifest, package_url: `pkg:npm/${name.replace("@", "%40")}@${version}`, scope };
    });
  try {
    const { dependencies, devDependencies } = packageFile.parse(JSON.parse(text));
    return [...listed(dependencies, "runtime"), ...listed(devDependencies, "development")];
  } catch {
    return [];
  }
}

/** By manifest. Of two detectors, the first correlator wins; one detector's findings are merged. */
function submittedFor(ctx: Context, commit: string): Map<string, { detector: string; found: Dependency[] }> {
  const submitted: ReturnType<typeof submittedFor> = new Map();
  const ordered = (ctx.state(snapshots)[ctx.repo.id] ?? [])
    .filter(({ sha }) => sha === commit)
    .sort((a, b) => a.job.correlator.localeCompare(b.job.correlator, "en"));
  for (const { detector, manifests } of ordered) {
    for (const { name, file, resolved } of Object.values(manifests)) {
      const manifest = file?.source_location ?? name;
      const known = submitted.get(manifest) ?? { detector: detector.name, found: [] };
      if (known.detector !== detector.name) continue;
      for (const { package_url, scope = "unknown" } of Object.values(resolved)) {
        if (package_url) known.found.push({ manifest, package_url, scope });
      }
      submitted.set(manifest, known);
    }
  }
  return submitted;
}

/** Snapshots count before the files, of which only `package.json` is understood. */
function dependenciesAt(ctx: Context, commit: string): Map<string, Dependency> {
  const submitted = submittedFor(ctx, commit);
  const declared = [...treeAt(ctx, commit).values()]
    .filter(({ path }) => posix.basename(path) === "package.json" && !submitted.has(path))
    .flatMap((entry) => declaredIn(entry.path, bytesOf(ctx, entry).toString()));
  const all = [...declared, ...[...submitted.values()].flatMap((each) => each.found)];
  return new Map(all.map((each) => [`${each.manifest} ${each.package_url}`, each]));
}

function formatChange(ctx: Context, change_type: string, dependency: Dependency): Json {
  const [, ecosystem, name = "", version = ""] =
    /^pkg:([^/]*)\/?([^@?#]*)@?([^?#]*)/.exec(dependency.package_url) ?? [];
  const vulnerabilities = (SAMPLE_VULNERABILITIES[dependency.package_url] ?? []).map(({ severity, id, summary }) => ({
    severity,
    advisory_ghsa_id: id,
    advisory_summary: summary,
    advisory_url: ctx.webUrl(`/advisories/${id}`),
  }));
  const named = { ecosystem, name: name.replace("%40", "@"), version };
  return { change_type, ...dependency, ...named, license: null, source_repository_url: null, vulnerabilities };
}

function hasAdvancedSecurity(ctx: Context): boolean {
  const { attachments, configurations } = ctx.state(codeSecurity);
  const { configurationId, status = "" } = attachments[ctx.repo.id] ?? {};
  const { settings } = configurations.find(({ id }) => id === configurationId) ?? {};
  return /^attached$|enforced$/.test(status) && /^(enabled|code_security)$/.test(settings?.advanced_security ?? "");
}

function compare(ctx: Context): Json[] {
  if (ctx.repo.visibility !== "public" && !hasAdvancedSecurity(ctx)) throw refuse(403, "Forbidden");
  const revisions = ctx.param("basehead").split("...");
  if (revisions.length !== 2) throw refuse(400, "Give the revisions as {base}...{head}.");
  const [base = [], head = []] = revisions.map((ref) => history(ctx, found(resolveRef(ctx, ctx.repo, ref))));
  const before = dependenciesAt(ctx, found(head.find((commit) => base.includes(commit))).sha);
  const after = dependenciesAt(ctx, found(head[0]).sha);
  const changes = (type: string, from: typeof after, others: typeof after): Json[] =>
    [...from]
      .filter(([key, { manifest }]) => !others.has(key) && manifest === (ctx.query.get("name") ?? manifest))
      .map(([, dependency]) => formatChange(ctx, type, dependency));
  return [...changes("removed", before, after), ...changes("added", after, before)];
}

const GRAPH = "/repos/{owner}/{repo}/dependency-graph";

export const dependencyRoutes: Route[] = [
  route(`POST ${GRAPH}/snapshots`, { permission: "contents", bucket: "dependency_snapshots" }, (ctx) => {
    const body = ctx.body(snapshot);
    const keyOf = ({ sha, job, detector }: Snapshot): string => JSON.stringify([sha, job.correlator, detector.name]);
    const all = ctx.state(snapshots);
    all[ctx.repo.id] = [...(all[ctx.repo.id] ?? []).filter((each) => keyOf(each) !== keyOf(body)), body];
    const outcome =
      body.ref === `refs/heads/${ctx.repo.default_branch}`
        ? { result: "SUCCESS", message: "The dependencies of the repository were updated." }
        : { result: "ACCEPTED", message: "The snapshot was stored. It is not for the default branch." };
    return reply(201, { id: ctx.nextId(), created_at: ctx.timestamp(), ...outcome });
  }),

  route(`GET ${GRAPH}/compare/{basehead}`, { permission: "contents", takes: ANYONE }, compare),
];
