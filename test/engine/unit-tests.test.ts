import { mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, inject, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { linkPackage } from "../../scripts/link";
import { run } from "../../scripts/process";
import { codeBlocks, pageText } from "../support/docs";

const PAGE = "docs/unit-tests.md";
/** Ends the process before any TCP connection is made. tsx looks for its parent through a pipe, which has no port. */
const NO_NETWORK = `
  const { Socket } = require("node:net");
  const { connect } = Socket.prototype;
  Socket.prototype.connect = function (...args) {
    const [options] = args.flat();
    if (typeof options === "number" || options.port !== undefined) process.exit(99);
    return connect.apply(this, args);
  };`;

function runAsPrinted(edit = (code: string) => code, settings = {}) {
  const dir = mkdtempSync(join(inject("scratch"), "unit-tests-"));
  linkPackage(dir);
  symlinkSync(join(ROOT, "node_modules/tsx"), join(dir, "node_modules/tsx"));
  for (const code of codeBlocks(PAGE, "ts")) writeFileSync(join(dir, /^\/\/ (\S+)/.exec(code)![1]!), edit(code));
  writeFileSync(join(dir, "no-network.cjs"), NO_NETWORK);
  const args = /`node (--import [^`]+)`/.exec(pageText(PAGE))![1]!.split(" ");
  const env = { NODE_OPTIONS: "--require ./no-network.cjs --test-reporter=tap", TMPDIR: dir, ...settings };
  return run(process.execPath, args, { cwd: dir, env });
}

test("the documented unit test passes with no server, credentials or settings", async () => {
  const { code, output } = await runAsPrinted();
  expect(output).toMatch(/# pass 4\n# fail 0/);
  expect(code).toBe(0);
});

test("it fails on a program that breaks what it checks, and a developer's token goes nowhere", async () => {
  const loosen = (code: string) =>
    code.replace('preset: "strict"', 'workflowToken: { defaultWorkflowPermissions: "write" }');
  const { code, output } = await runAsPrinted(loosen, { GITHUB_TOKEN: "not-a-token", CHARTER_ORG: "acme" });
  expect(output).toMatch(/not ok \d+ - the workflow token can only read.*# pass 3\n# fail 1/s);
  expect(code).toBe(1);
});
