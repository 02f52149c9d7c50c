import { createHash } from "node:crypto";
import { z } from "zod";
import { EDITIONS, PLANS, resolveOptions } from "./core/options";
import { type Snapshot, Store, World } from "./core/state";
import { WITHHELD } from "./model/copy";
import "./routes";
import { hooks } from "./routes/webhooks/hooks";
import { deliveries } from "./routes/webhooks/deliveries";
import { entries } from "./routes/secrets/store";

const FORMAT = "charter-sandbox";
const VERSION = 1;
const LAST_TIME = Date.UTC(9999, 0);

/** Its message ends a sentence that starts with the file's name. It never quotes the file. */
export class SnapshotError extends Error {}

const header = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
const content = z.object({
  now: z.number().min(0).max(LAST_TIME),
  dialect: z.enum(["github", "service"]).optional(),
  edition: z.enum(EDITIONS).optional(),
  plan: z.enum(PLANS).optional(),
  graphql: z.boolean().optional(),
  sha256: z.string().optional(),
  slices: z.record(z.string(), z.unknown()),
});

/** The part that a sandbox needs in order to start. */
const accountsForm = z.object({ orgs: z.array(z.object({ id: z.number(), login: z.string() })) }).optional();

/** A state with no server around it. By default it is empty, with nothing made up. */
export function openState(snapshot: Snapshot = { version: VERSION, now: 0, slices: {} }): {
  world: World;
  snapshot: () => Snapshot;
} {
  const store = new Store(resolveOptions({ snapshot }));
  return { world: new World(store), snapshot: () => store.snapshot() };
}

function checksum(slices: Snapshot["slices"]): string {
  return createHash("sha256").update(JSON.stringify(slices)).digest("hex");
}

function withoutSecrets(snapshot: Snapshot): Snapshot["slices"] {
  const state = openState(snapshot);
  for (const [scope, named] of Object.entries(state.world.state(entries))) {
    if (scope.endsWith("/secrets")) for (const entry of Object.values(named)) entry.value = WITHHELD;
  }
  for (const { config } of state.world.state(hooks)) {
    config.secret &&= WITHHELD;
    config.password &&= WITHHELD;
  }
  // Their headers hold a webhook's password, and signatures made with its secret.
  state.world.state(deliveries).length = 0;
  return state.snapshot().slices;
}

/** The text of a snapshot file. The values of secrets, and those of webhooks, are left out. */
export function formatSnapshot(snapshot: Snapshot): string {
  const { now, dialect, edition, plan, graphql } = snapshot;
  const slices = withoutSecrets(snapshot);
  const file = {
    format: FORMAT,
    version: VERSION,
    now,
    dialect,
    edition,
    plan,
    graphql,
    sha256: checksum(slices),
    slices,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export function parseSnapshot(text: string): Snapshot {
  const json = parseJson(text);
  const version = header.safeParse(json).data?.version;
  if (version === undefined) throw new SnapshotError("is not a snapshot of the sandbox");
  if (version > VERSION) throw new SnapshotError(`has the version ${version}, which takes a newer pulumi-charter`);
  const parsed = content.safeParse(json);
  if (!parsed.success) throw damaged(`"${String(parsed.error.issues[0]?.path[0])}" is missing or wrong`);
  const { sha256, ...snapshot } = parsed.data;
  if (sha256 !== undefined && sha256 !== checksum(snapshot.slices)) {
    throw damaged('it does not match its checksum. If you have edited it, take out the line with "sha256"');
  }
  for (const [name, empty] of Object.entries(openState().snapshot().slices)) {
    if (name in snapshot.slices && !isLike(empty, snapshot.slices[name])) throw damaged(`"${name}" has a wrong form`);
  }
  if (!accountsForm.safeParse(snapshot.slices.accounts).success) throw damaged('"accounts" has a wrong form');
  return { version: VERSION, ...snapshot };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    if (text.trim() === "") throw new SnapshotError("is empty");
    if (!text.slice(0, 200).includes(FORMAT)) throw new SnapshotError("is not a snapshot of the sandbox");
    throw damaged(/\n\}\s*$/.test(text) ? "it is not valid JSON" : "it is cut short");
  }
}

/** Whether `value` has the fields of an empty slice, with their types. */
function isLike(empty: unknown, value: unknown): boolean {
  if (Array.isArray(empty)) return Array.isArray(value) && !value.includes(null);
  if (typeof empty !== "object" || empty === null) return typeof value === typeof empty;
  if (typeof value !== "object" || value === null || Array.isArray(value)) return false;
  const isFlat = (field: unknown): boolean => typeof field !== "object" || Array.isArray(field);
  return Object.entries(empty).every(([name, field]) =>
    isLike(isFlat(field) ? field : {}, (value as Record<string, unknown>)[name]),
  );
}

function damaged(why: string): SnapshotError {
  return new SnapshotError(`is damaged: ${why}`);
}
