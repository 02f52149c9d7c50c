import { z } from "zod";
import { CharterError } from "../../api/errors";
import { complaintIn, runPulumi, type Target } from "../stacks/pulumi";
import { capture } from "./pipe";

const props = z.record(z.string(), z.unknown());

const stateSchema = z.object({
  urn: z.string(),
  type: z.string(),
  custom: z.boolean().default(false),
  delete: z.boolean().default(false),
  retainOnDelete: z.boolean().default(false),
  inputs: props.default({}),
  outputs: props.default({}),
});
export type ShownState = z.output<typeof stateSchema>;

const digestSchema = z.object({
  steps: z
    .array(
      z.object({
        op: z.string(),
        urn: z.string(),
        oldState: stateSchema.optional(),
        newState: stateSchema.optional(),
        replaceReasons: z.array(z.string()).default([]),
      }),
    )
    .default([]),
  diagnostics: z.array(z.object({ message: z.string().default(""), severity: z.string().optional() })).default([]),
});
export type ShownStep = z.output<typeof digestSchema>["steps"][number];

const inputDiff = z.object({ adds: props.nullish(), updates: props.nullish(), deletes: z.array(z.string()).nullish() });
const resourcePlan = z.object({
  goal: z.object({ inputDiff: inputDiff.nullish() }).nullish(),
  steps: z.array(z.string()).nullish(),
});
export type ResourcePlan = z.output<typeof resourcePlan>;
const planSchema = z.object({ resourcePlans: z.record(z.string(), resourcePlan).default({}) });

/** What the engine tells of one preview, in two parts, as neither is enough. */
export interface Preview {
  /** From `--json`: whole states, but every secret is a mask, and what the refresh found can pass for a step. */
  shown: ShownStep[];
  /** From `--save-plan`, by URN: the true steps, and the inputs that change, secret ones too. */
  planned: Record<string, ResourcePlan>;
}

/** The message is the engine's and the program's own words, which may hold anything. */
export class PreviewError extends CharterError {}

export async function runPreview(target: Target, { refresh }: { refresh: boolean }): Promise<Preview> {
  const env = { ...(target.env ?? process.env), PULUMI_ENABLE_STREAMING_JSON_PREVIEW: "false" };
  const flags = ["--json", "--show-sames", "--show-replacement-steps", `--refresh=${String(refresh)}`];
  const [{ ok, stdout, stderr }, plan] = await capture((path, inMemory) =>
    runPulumi(["preview", ...flags, `--save-plan=${path}`, `--show-secrets=${String(inMemory)}`], { ...target, env }),
  );
  if (ok) return parsePreview(stdout, plan);
  const diagnostics = digestSchema.safeParse(jsonIn(stdout)).data?.diagnostics ?? [];
  // A program's stack trace can arrive as its plain output.
  const messages = diagnostics.filter(({ severity }) => severity !== "warning").map(({ message }) => message);
  const complaints = [...new Set([...messages, stderr].map(complaintIn))].filter(Boolean);
  throw new PreviewError(["the preview failed.", ...complaints].join("\n"));
}

export function parsePreview(stdout: string, plan: string): Preview {
  const digest = digestSchema.safeParse(jsonIn(stdout));
  const saved = planSchema.safeParse(jsonIn(plan));
  if (!digest.success || !saved.success) throw notUnderstood();
  return { shown: digest.data.steps, planned: saved.data.resourcePlans };
}

export function notUnderstood(): CharterError {
  return new CharterError("the output of `pulumi preview` cannot be understood. Upgrade Pulumi and pulumi-charter.");
}

/** Pulumi may print a notice before it. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.slice(Math.max(0, text.search(/^\{/m))));
  } catch {
    return undefined;
  }
}
