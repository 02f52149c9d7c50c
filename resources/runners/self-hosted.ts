import { z } from "zod";
import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { defineCollection, type Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { sameName } from "../../provider/location";
import { MissingReferenceError, type Referent } from "../../provider/referent";
import type { Scope } from "./access";

export const runnerName = z.string().min(1).max(64);
export const runnerLabel = z.string().regex(/^[^,]{1,256}$/, "must be 1 to 256 characters, with no comma");
export const runnerLabels = z.array(runnerLabel).min(1).max(100);

export const runnerRef = z.union([runnerName, z.int().positive()], "must be a runner's name or id");
export type RunnerRef = z.output<typeof runnerRef>;

export const runnerReply = z.object({
  id: z.number(),
  name: z.string(),
  runner_group_id: z.number().optional(),
  ephemeral: z.boolean().optional(),
  labels: z.array(z.object({ name: z.string(), type: z.string().optional() })),
});
export type Runner = z.output<typeof runnerReply>;

/** How any list of self-hosted runners is read. Ephemeral ones come and go with every job. */
export const RUNNER_LISTING = { key: "runners", keyOf: ({ id }: { id: number }): string => String(id), restless: true };

export function isRunner(ref: RunnerRef, { id, name }: Runner): boolean {
  return typeof ref === "number" ? ref === id : sameName(ref, name);
}

const listed = defineCollection<Runner, [string]>(runnerReply, (_, address) => ({
  ...RUNNER_LISTING,
  path: address,
  itemPath: (id) => address + path`/${id}`,
}));

/** A name is not tied to an id, as a machine that registers again keeps its name. */
export const selfHostedRunners: Referent = {
  noun: "runner",
  checkedByKind: true,
  find: (ref, context) => new Runners(context.where.repository ? "repository" : "org", context).find(ref),
};

/** The self-hosted runners of an organization or a repository, by name or id. */
export class Runners {
  readonly path: string;
  readonly collection: Collection<Runner>;

  constructor(
    scope: Scope,
    private readonly context: Context,
  ) {
    this.path = `${scope === "org" ? path`/orgs/${context.org}` : context.repository.path}/actions/runners`;
    this.collection = listed(context, this.path);
  }

  async find(ref: RunnerRef): Promise<Runner | undefined> {
    if (typeof ref === "number") return this.collection.find(String(ref));
    const named = (runners: Runner[]): Runner[] => runners.filter((runner) => isRunner(ref, runner));
    let matches = named(await this.collection.seen());
    // Machines register at any time, so one pass can miss a runner, or see it under both its old and its new id.
    if (matches.length !== 1) {
      matches = named(await this.context.api.list(this.path, runnerReply, { key: "runners", query: { name: ref } }));
      for (const runner of matches) await this.collection.record(runner);
    }
    if (matches.length < 2) return matches[0];
    throw new CharterError(`the runners ${matches.map(({ id }) => id).join(", ")} are all named "${ref}". Give an id.`);
  }

  async get(ref: RunnerRef, input = "runner"): Promise<Runner> {
    const runner = await this.find(ref);
    if (runner) return runner;
    throw new MissingReferenceError(
      `${input}: ${this.path} has no runner "${ref}". Check the name, or register the runner first.`,
    );
  }

  async ids(refs: RunnerRef[]): Promise<number[]> {
    const runners = await Promise.all(refs.map((ref) => this.get(ref, "runners")));
    return [...new Set(runners.map(({ id }) => id))];
  }
}
