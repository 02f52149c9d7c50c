import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { downloadArtifact } from "../../../resources/workflows/operations/artifacts";
import { invoke } from "../../../provider/call";
import type { Artifact } from "../../../sandbox/routes/workflows/model";
import { asApp, call } from "../../support/calls";
import { openSandbox, sessionOn } from "../../support/sandbox";
import { addArtifact, repository, samples, scratchFile } from "../../support/workflows";

const STORAGE = /^\/storage\//;

async function arranged(artifact: Partial<Artifact> = {}) {
  const sandbox = await openSandbox();
  const file = scratchFile();
  const args = { repository, artifactId: addArtifact(sandbox, artifact), file };
  return {
    sandbox,
    file,
    args,
    download: (more?: object, env?: Record<string, string | undefined>) =>
      call(sandbox, "downloadArtifact", { ...args, ...more }, env),
    folder: () => readdirSync(dirname(file)),
    fromStorage: () => sandbox.requests.filter(({ path }) => STORAGE.test(path)),
  };
}

const sizeInside = (file: string) => unzipSync(readFileSync(file))["bundle.txt"]?.length;

test("the result describes the file, and nothing else is left in its folder", async () => {
  const { download, file, folder } = await arranged();
  const result = await download();
  const bytes = readFileSync(file);
  expect(result).toEqual({ file, bytes: bytes.length, sha256: createHash("sha256").update(bytes).digest("hex") });
  expect(folder()).toEqual(["out.zip"]);
});

test.each(["a token", "an App"])("the credential of %s does not follow the redirect", async (credential) => {
  const { sandbox, download, fromStorage } = await arranged();
  const env = credential === "an App" ? asApp(sandbox) : {};
  const { passed: runId, failedJob: jobId } = samples(sandbox);
  await download({}, env);
  await call(sandbox, "downloadWorkflowRunLogs", { repository, runId, file: scratchFile() }, env);
  await call(sandbox, "downloadWorkflowJobLogs", { repository, jobId, file: scratchFile() }, env);

  const redirected = sandbox.requests.filter(({ status }) => status === 302);
  expect(redirected.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(expect.any(String)));
  expect(fromStorage()).toHaveLength(3);
  for (const { headers } of fromStorage()) {
    expect(headers.host).not.toBe(redirected[0]!.headers.host);
    expect(Object.keys(headers).sort()).toEqual(["connection", "host", "user-agent"]);
  }
});

test("progress counts the megabytes up to the total", async () => {
  const { sandbox, args } = await arranged({ bytes: 5.5 * 2 ** 20 });
  const seen: unknown[] = [];
  const progress = {
    start: (label: string, total?: number) => seen.push(label, total),
    tick: (steps: number) => steps && seen.push(steps),
  };
  await invoke(downloadArtifact, args, sessionOn(sandbox, { progress }));
  expect(seen).toEqual([expect.stringContaining("out.zip"), 6, 1, 1, 1, 1, 1]);
});

test("a download that breaks off starts again, and the file is whole", async () => {
  const { sandbox, download, file, fromStorage } = await arranged();
  sandbox.faults.add({ kind: "truncate", path: STORAGE });
  await download();
  expect(fromStorage()).toHaveLength(2);
  expect(sizeInside(file)).toBe(300_000);
});

test("a link that has expired is replaced by a new one", async () => {
  const { sandbox, download, file, fromStorage } = await arranged();
  sandbox.onExchange(({ reply }) => {
    if (reply.status === 302 && fromStorage().length === 0) sandbox.clock.advance(61_000);
  });
  await download();
  expect(fromStorage().map(({ status }) => status)).toEqual([403, 200]);
  expect(sizeInside(file)).toBe(300_000);
});

test.each([
  ["keeps breaking off", { kind: "truncate" }, /\/storage\/.*the network/],
  ["is refused by the storage", { kind: "status", status: 403 }, /storage refused the link/],
] as const)("a download that %s leaves the old file, and hides the link's signature", async (_, fault, message) => {
  const { sandbox, download, file, folder } = await arranged();
  writeFileSync(file, "old");
  sandbox.faults.add({ ...fault, path: STORAGE, times: "always" });
  const failure = download({ overwrite: true });
  await expect(failure).rejects.toThrow(message);
  await expect(failure).rejects.not.toThrow(/signature=/);
  expect(readFileSync(file, "utf8")).toBe("old");
  expect(folder()).toEqual(["out.zip"]);
});

test("content that does not match the digest is not kept", async () => {
  const { download, folder } = await arranged({ digest: `sha256:${"0".repeat(64)}` });
  await expect(download()).rejects.toThrow(/does not match the server's digest/);
  expect(folder()).toEqual([]);
});

test("a file is replaced only when asked", async () => {
  const { sandbox, download, file } = await arranged();
  writeFileSync(file, "old");
  await expect(download()).rejects.toThrow(/exists.*overwrite/);
  expect(sandbox.requests).toEqual([]);
  await download({ overwrite: true });
  expect(sizeInside(file)).toBe(300_000);
});

test("a file that appears during the download is not replaced", async () => {
  const { sandbox, download, file } = await arranged();
  sandbox.onExchange(() => writeFileSync(file, "theirs"));
  await expect(download()).rejects.toThrow(/exists/);
  expect(readFileSync(file, "utf8")).toBe("theirs");
});

test("a path that cannot be written fails before any request", async () => {
  const { sandbox, download, file } = await arranged();
  await expect(download({ file: join(file, "below.zip") })).rejects.toThrow(/file: .*folder does not exist/);
  await expect(download({ file: dirname(file), overwrite: true })).rejects.toThrow(/file: .*not a plain file/);
  expect(sandbox.requests).toEqual([]);
});

test("an expired artifact and the logs of an unfinished run each say what is wrong", async () => {
  const { sandbox, download, file } = await arranged({ createdAt: Date.UTC(2020, 0) });
  await expect(download()).rejects.toThrow(/Artifact has expired/);
  const args = { repository, runId: samples(sandbox).waiting, file };
  await expect(call(sandbox, "downloadWorkflowRunLogs", args)).rejects.toThrow(/once the run or job has ended/);
  expect(existsSync(file)).toBe(false);
});
