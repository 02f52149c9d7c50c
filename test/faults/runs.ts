import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { DiskCache } from "../../gitops/cache";
import { scanDrift } from "../../gitops/drift/scan";
import { parseStack } from "../../gitops/stacks";
import { filesUnder } from "../../scripts/files";
import { clockOf } from "../support/sandbox";
import type { Props, RunOptions, Stack } from "../support/stack";
import { ALIAS, type Author } from "./author";
import { type Estate, nameOf } from "./estate";
import {
  expectDeclaredKept,
  expectHiddenGrantsKept,
  expectSameObjects,
  expectStrangersUntouched,
  expectWritesAtHome,
} from "./invariants";
import { standsFor } from "./records";
import { SECRET_MARK } from "./models";

export interface Credential {
  /** Settings without their prefix, such as `TOKEN`. */
  settings: Props;
  /** The ids of the repositories that it cannot see. */
  hidden?: number[];
}

/** The engine encrypts these fields of the state. */
const plainPart = (props: Props) => ({ ...props, value: undefined, secret: undefined });

/** Runs the commands of a scenario, and holds each against the invariants. */
export class Runs {
  /** All that a user could read. */
  readonly said: string[] = [];
  /** What was done, with the requests in between. */
  readonly diary: string[] = [];
  credential: Credential = { settings: {} };
  /** In seconds. */
  timeout?: string;
  private readonly cacheFolder = mkdtempSync(join(tmpdir(), "charter-cache-"));

  constructor(
    private readonly estate: Estate,
    private readonly author: Author,
    private readonly stack: Stack,
  ) {
    onTestFinished(() => rmSync(this.cacheFolder, { recursive: true }));
  }

  /** Gives the failure, if there is one. */
  async up(flags: RunOptions = {}) {
    const { program } = this.author;
    const title = `up ${JSON.stringify(flags)}\n${Object.entries(program)
      .map((each) => JSON.stringify(each))
      .join("\n")}`;
    return this.watched(title, () => this.stack.up(program, { ...flags, env: this.env }));
  }

  /** For a run without faults or flags. */
  async planAndUp() {
    const { estate, stack } = this;
    const { sandbox } = estate;
    const before = estate.census();
    let steps: Awaited<ReturnType<Stack["forecast"]>> = [];
    const refusal = await this.watched("plan", async () => {
      steps = await stack.forecast(this.author.program, { env: this.env });
    });
    expectSameObjects(estate.census(), before, "objects after a plan");
    const doubts = steps.flatMap(({ write, removal }) => [write?.doubt ?? [], removal?.doubt ?? []].flat());
    const said = steps.map(({ name, op, write, removal }) =>
      [name, op, write?.decision?.is, write?.doubt?.reason, removal?.decision?.is, removal?.doubt?.reason].join(" "),
    );
    this.said.push(...said);
    this.diary.push(...said);

    // A rename also takes an object from its address, so only what a DELETE takes is counted.
    const deleted: string[] = [];
    let last = before;
    const stop = sandbox.onExchange(({ request: { method, isWrite } }) => {
      if (!isWrite) return;
      const now = estate.census();
      const left = new Set(now.map(nameOf));
      if (method === "DELETE") deleted.push(...last.map(nameOf).filter((name) => !left.has(name)));
      last = now;
    });
    const failure = await this.up().finally(stop);

    if (refusal ?? doubts.some(({ is }) => is === "failure" || is === "conflict")) {
      expect(failure, "an up whose plan failed").toBeDefined();
    } else if (doubts.length === 0) {
      expect(failure, "an up whose plan passed").toBeUndefined();
      // The link of a renamed team stays in the state with no group, and its delete has nothing to remove.
      const doomed = steps.filter(({ removal, olds }) => removal?.decision?.is === "delete" && olds?.group !== null);
      const listed = doomed.map(({ name, kind, olds }) => {
        const object = before.find((each) => standsFor({ kind: kind!.name, outputs: olds! }, each, estate));
        return object ? nameOf(object) : `the object of ${name}, which does not exist`;
      });
      expect(new Set(deleted), "the deletes that the plan listed").toEqual(new Set(listed));
    }
    return { failure, doubts };
  }

  async refresh() {
    const { estate, stack } = this;
    const tracked = [...stack.resources];
    const failure = await this.watched("refresh", () => stack.refresh({ env: this.env }));
    for (const [name, stored] of tracked.filter(([name]) => !stack.resources.has(name))) {
      const left = estate.census().filter((each) => standsFor(stored, each, estate));
      expect(left, `${name} left the state`).toEqual([]);
    }
    return failure;
  }

  async drift() {
    const { sandbox } = this.estate;
    const report = await scanDrift(
      [await parseStack(JSON.stringify(this.stack.export()), "state")],
      {},
      {
        env: { ...sandbox.env, ...this.env },
        clock: clockOf(sandbox),
        cache: new DiskCache(this.cacheFolder),
        announce: (message) => void this.said.push(message),
      },
    );
    this.said.push(JSON.stringify(report));
    return report;
  }

  expectNothingLeaked() {
    const { cacheFolder } = this;
    const { requests } = this.estate.sandbox;
    const credentials = requests.flatMap(({ headers }) => String(headers.authorization).split(" ").slice(1));
    const cached = filesUnder(cacheFolder).map((file) => file + readFileSync(join(cacheFolder, file), "latin1"));
    const text = [...this.said, ...this.stack.announced, ...cached].join("\n");
    expect([SECRET_MARK, "PRIVATE KEY", ...new Set(credentials)].filter((secret) => text.includes(secret))).toEqual([]);
    expect(text).not.toContain("a fault in pulumi-charter");
  }

  get env(): Props {
    const alias = `CHARTER_${ALIAS.toUpperCase()}`;
    const credentials = Object.entries({ TOKEN: undefined, ...this.credential.settings }).flatMap(([name, value]) => [
      [`CHARTER_${name}`, value],
      [`${alias}_${name}`, value],
    ]);
    return {
      ...Object.fromEntries(credentials),
      [`${alias}_BASE_URL`]: this.estate.sandbox.aliasUrl,
      CHARTER_ORG: this.author.org,
      CHARTER_TIMEOUT: this.timeout,
    };
  }

  private async watched(title: string, command: () => Promise<unknown>) {
    const { estate, stack } = this;
    const before = estate.census();
    const [sent, announced] = [estate.sandbox.requests.length, stack.announced.length];
    const failure = await command().then(
      () => undefined,
      (error: Error) => error.message,
    );
    const requests = estate.sandbox.requests.slice(sent);
    const state = [...stack.resources].map(([name, { outputs }]) => `${name} ${JSON.stringify(plainPart(outputs))}`);
    this.said.push(failure ?? "", ...state);
    this.diary.push(
      `\nIn ${this.author.org}, with ${Object.keys(this.credential.settings).join()} and hidden ${String(this.credential.hidden)}: ${title}`,
      ...requests.map(({ at, method, path, status, fault = "" }) => `  ${at} ${method} ${path} ${status} ${fault}`),
      ...stack.announced.slice(announced),
      failure ?? "It succeeded.",
      ...state,
    );

    const after = estate.census();
    expectWritesAtHome(estate, requests);
    expectStrangersUntouched(estate, after);
    expectDeclaredKept([...this.author.wishes.values()], before, after);
    expectHiddenGrantsKept(this.credential.hidden ?? [], before, after);
    return failure;
  }
}
