import { createHash } from "node:crypto";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exclusively, filesUnder, replaceFile, ROOT } from "./files";
import { run, succeeded } from "./process";

const DIST = join(ROOT, "dist");
const COMMAND = join(DIST, "cli", "main.js");
// Outside dist, which is published whole; named after the checkout, as several may share one node_modules.
const STAMP = join(ROOT, "node_modules", ".cache", "pulumi-charter", createHash("sha256").update(ROOT).digest("hex"));

function digest(paths: string[]): string {
  const hash = createHash("sha256");
  for (const path of paths) {
    const files = existsSync(path) && /\.(ts|json)$/.test(path) ? [path] : filesUnder(path).map((f) => join(path, f));
    for (const file of files) hash.update(`${file}\0`).update(readFileSync(file));
  }
  return hash.digest("hex");
}

function sourceDigest(): string {
  const { include } = JSON.parse(readFileSync(join(ROOT, "tsconfig.json"), "utf8")) as { include: string[] };
  return digest([...include, "tsconfig.json", "package.json"].map((path) => join(ROOT, path)));
}

function isFresh(): boolean {
  return existsSync(STAMP) && readFileSync(STAMP, "utf8") === sourceDigest() + digest([DIST]);
}

/** Makes dist a copy of `folder`, file by file, so that a program that is running from dist carries on. */
function mirror(folder: string): void {
  const wanted = new Set(filesUnder(folder));
  for (const file of wanted) replaceFile(join(DIST, file), readFileSync(join(folder, file)));
  for (const file of filesUnder(DIST)) if (!wanted.has(file)) rmSync(join(DIST, file));
  if (existsSync(COMMAND)) chmodSync(COMMAND, 0o755);
}

async function compile(flags: string[]): Promise<void> {
  const sources = sourceDigest();
  const output = mkdtempSync(join(tmpdir(), "charter-dist-"));
  try {
    const tsc = require.resolve("typescript/bin/tsc");
    succeeded("tsc", await run(process.execPath, [tsc, "--outDir", output, ...flags], { cwd: ROOT }));
    mirror(output);
    replaceFile(STAMP, sources + digest([DIST]));
  } finally {
    rmSync(output, { recursive: true, force: true });
  }
}

/** Checks the types and builds dist. */
export function buildDist(): Promise<void> {
  return exclusively(STAMP, () => compile([]));
}

/** Builds dist unless it is what today's source gives. It leaves type errors to `buildDist`, to start sooner. */
export function ensureDist(): Promise<void> {
  return exclusively(STAMP, async () => {
    if (isFresh()) return;
    console.error("Building the package...");
    await compile(["--noCheck"]);
  });
}
