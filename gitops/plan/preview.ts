import { z } from "zod";
import { CharterError } from "../../api/errors";
import { knownSecrets } from "../../api/masking";
import { printable } from "../../api/text";
import { isForeign } from "../rehearse/foreign";
import { relayed } from "../relayed";
import { runPulumi, type PulumiResult, type Target } from "../stacks/pulumi";
import { nameOf, stackNameIn } from "../stacks/resource";
import { markedIn } from "../stacks/secrets";
import { capture } from "./pipe";

const props = z.record(z.string(), z.unknown());

const stateSchema = z.object({
  urn: z.string(),
  type: z.string(),
  custom: z.boolean().default(false),
  delete: z.boolean().default(false),
  retainOnDelete: z.boolean().default(false),
  dependencies: z.array(z.string()).default([]),
  inputs: props.default({}),
  outputs: props.default({}),
});
export type ShownState = z.output<typeof stateSchema>;

const diagnosticSchema = z.object({
  urn: z.string().default(""),
  message: z.string().default(""),
  severity: z.string().optional(),
});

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
  diagnostics: z.array(diagnosticSchema).default([]),
});
export type ShownStep = z.output<typeof digestSchema>["steps"][number];

const inputDiff = z.object({ adds: props.nullish(), updates: props.nullish(), deletes: z.array(z.string()).nullish() });
const resourcePlan = z.object({
  goal: z.object({ inputDiff: inputDiff.nullish() }).nullish(),
  steps: z.array(z.string()).nullish(),
});
export type ResourcePlan = z.output<typeof resourcePlan>;
const planSchema = z.object({ resourcePlans: z.record(z.string(), resourcePlan).default({}) });

/** The engine's two outputs for a preview. Neither is enough alone. */
export interface Preview {
  /** From `--json`: whole states, but secrets are masked, and a refresh's results can look like steps. */
  shown: ShownStep[];
  /** From `--save-plan`, by URN: the actual steps and the changed inputs, including secret ones. */
  planned: Record<string, ResourcePlan>;
}

/** The message quotes the output of the engine and the program. */
export class PreviewError extends CharterError {
  /** The name of the stack, which the state of one that was never deployed lacks. */
  constructor(
    message: string,
    readonly stackName?: string,
  ) {
    super(message);
  }
}

export async function runPreview(target: Target, { refresh }: { refresh: boolean }): Promise<Preview> {
  const env = { ...(target.env ?? process.env), PULUMI_ENABLE_STREAMING_JSON_PREVIEW: "false" };
  const flags = ["--json", "--show-sames", "--show-replacement-steps", `--refresh=${String(refresh)}`];
  const preview = (...more: string[]): Promise<PulumiResult> =>
    runPulumi(["preview", ...flags, ...more], { ...target, env });
  const [{ ok, stdout }, plan] = await capture((path, inMemory) =>
    preview(`--save-plan=${path}`, `--show-secrets=${String(inMemory)}`),
  );
  if (ok) return parsePreview(stdout, plan);
  // With --show-secrets the engine quotes secret inputs, and we cannot mask a new one that is in no state yet.
  // So that run's output is discarded, and the error comes from a second run without the flag.
  const again = await preview("--show-secrets=false");
  if (again.ok)
    throw new PreviewError("the preview failed, and passed when it was run again for the cause. Try again.");
  const urn = digestSchema.safeParse(jsonIn(again.stdout)).data?.steps[0]?.urn;
  throw new PreviewError(["the preview failed.", ...complaintsOf(again)].join("\n"), stackNameIn(urn));
}

function complaintsOf({ stdout, stderr }: PulumiResult): string[] {
  const diagnostics = digestSchema.safeParse(jsonIn(stdout)).data?.diagnostics ?? [];
  // A program's stack trace can arrive as its plain output.
  const messages = diagnostics.filter(({ severity }) => severity !== "warning").map(complaintOf);
  return [...new Set([...messages, relayed(stderr)])].filter(Boolean);
}

/** Another provider gets its inputs in plain text, and its message may quote one that we have never seen. */
function complaintOf({ urn, message, severity }: z.output<typeof diagnosticSchema>): string {
  const type = urn.split("::")[2]?.split("$").at(-1);
  if (!type || type === "pulumi:pulumi:Stack" || !isForeign(type, urn)) return relayed(message);
  if (severity !== "error") return "";
  const name = nameOf(urn);
  const input = /^property ([\w.[\]-]+) value /.exec(message.split(`${type} resource '${name}': `)[1] ?? "")?.[1];
  return printable(
    `${type} "${name}": ${input ? `its provider refuses the input ${input}` : "it failed"}. ` +
      "The message may quote a secret, so it is left out: `pulumi preview` shows it.",
  );
}

export function parsePreview(stdout: string, plan: string): Preview {
  const digest = digestSchema.safeParse(jsonIn(stdout));
  const saved = planSchema.safeParse(jsonIn(plan));
  if (!digest.success || !saved.success) throw notUnderstood();
  knownSecrets().add(markedIn(saved.data));
  return { shown: digest.data.steps, planned: saved.data.resourcePlans };
}

export function notUnderstood(): CharterError {
  return new CharterError("the output of `pulumi preview` cannot be understood. Upgrade Pulumi and pulumi-charter.");
}

/** Pulumi may print a notice before the JSON. */
function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.slice(Math.max(0, text.search(/^\{/m))));
  } catch {
    return undefined;
  }
}
