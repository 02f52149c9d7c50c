import { createHash } from "node:crypto";
import { z } from "zod";
import { type Context, type Json, type Route, invalid, nodeId, refuse, route, timestamp } from "../../kit";
import { apiUrl } from "./format";
import type { Artifact } from "./model";
import { type Source, linkTo } from "./storage";
import { ACTIONS, RUN, here, read, runOf, withId, withToken } from "./store";
import { filler, zip } from "./zip";

const ONE = `${ACTIONS}/artifacts/{artifact_id}`;
const KEPT_FOR_MS = 90 * 24 * 3_600_000;
/** A larger artifact has no digest, like one from an old uploader: each reply would have to generate it whole. */
const DIGEST_UP_TO = 1024 * 1024;

const filters = z.object({ name: z.string(), direction: z.enum(["asc", "desc"]) }).partial();

function archiveOf({ name, bytes, createdAt }: Artifact): Iterable<Uint8Array> {
  return zip({ [`${name}.txt`]: filler(name, bytes) }, createdAt);
}

function sizeOf(artifact: Artifact): number {
  return Buffer.concat([...archiveOf({ ...artifact, bytes: 0 })]).length + artifact.bytes;
}

function digestOf(artifact: Artifact): string | null {
  if (artifact.bytes > DIGEST_UP_TO) return null;
  const hash = createHash("sha256");
  for (const chunk of archiveOf(artifact)) hash.update(chunk);
  return `sha256:${hash.digest("hex")}`;
}

function isExpired(ctx: Context, { createdAt }: Artifact): boolean {
  return ctx.now() >= createdAt + KEPT_FOR_MS;
}

function format(ctx: Context, artifact: Artifact): Json {
  const { id, name, createdAt } = artifact;
  const run = withId(here(ctx).runs, artifact.runId);
  const url = apiUrl(ctx, `/actions/artifacts/${id}`);
  return {
    id: BigInt(id),
    node_id: nodeId("Artifact", id),
    name,
    size_in_bytes: sizeOf(artifact),
    digest: artifact.digest ?? digestOf(artifact),
    expired: isExpired(ctx, artifact),
    created_at: timestamp(createdAt),
    updated_at: timestamp(createdAt),
    expires_at: timestamp(createdAt + KEPT_FOR_MS),
    url,
    archive_download_url: `${url}/zip`,
    workflow_run: {
      id: BigInt(run.id),
      repository_id: ctx.repo.id,
      head_repository_id: ctx.repo.id,
      head_branch: run.branch,
      head_sha: run.sha,
    },
  };
}

function artifactPage(ctx: Context, artifacts: Artifact[]): object {
  const { name, direction } = ctx.filters(filters);
  const named = artifacts.filter((artifact) => artifact.name === (name ?? artifact.name));
  return ctx.counted("artifacts", direction === "asc" ? named : named.reverse(), (each) => format(ctx, each));
}

function artifactOf(ctx: Context): Artifact {
  return withId(here(ctx).artifacts, ctx.param("artifact_id"));
}

export const artifactSource: Source = ({ artifacts }, id) => {
  const artifact = withId(artifacts, id);
  return { type: "application/zip", chunks: archiveOf(artifact), size: sizeOf(artifact) };
};

export const artifactRoutes: Route[] = [
  route(`GET ${ACTIONS}/artifacts`, read, (ctx) => artifactPage(ctx, here(ctx).artifacts)),

  route(`GET ${RUN}/artifacts`, read, (ctx) => {
    const { id } = runOf(ctx);
    const uploaded = here(ctx).artifacts.filter(({ runId }) => runId === id);
    return artifactPage(ctx, uploaded);
  }),

  route(`GET ${ONE}`, read, (ctx) => format(ctx, artifactOf(ctx))),

  route(`DELETE ${ONE}`, withToken, (ctx) => {
    const { artifacts } = here(ctx);
    artifacts.splice(artifacts.indexOf(artifactOf(ctx)), 1);
  }),

  route(`GET ${ONE}/{archive_format}`, withToken, (ctx) => {
    const artifact = artifactOf(ctx);
    if (ctx.param("archive_format") !== "zip") throw invalid("archive_format", "The only archive format is zip.");
    if (isExpired(ctx, artifact)) throw refuse(410, "Artifact has expired");
    return linkTo(ctx, "artifact", artifact.id);
  }),
];
