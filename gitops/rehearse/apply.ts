import { z } from "zod";
import { relayed } from "../relayed";
import { runPulumi, type Target } from "../stacks/pulumi";

const eventSchema = z.object({
  diagnosticEvent: z.object({ urn: z.string().optional(), message: z.string(), severity: z.string() }).optional(),
  resOutputsEvent: z.object({ metadata: z.object({ urn: z.string(), op: z.string() }) }).optional(),
});

export interface Applied {
  ok: boolean;
  /** The errors of resources, by URN. */
  failures: Map<string, string>;
  /** The URNs of the resources whose step completed. */
  done: Set<string>;
  /** Errors of the engine and the program that belong to no resource. They may hold secrets. */
  otherErrors: string[];
}

/** Runs `pulumi up`. It continues after a failure, so that one rehearsal finds them all. */
export async function apply(target: Target, configFile: string, refresh: boolean): Promise<Applied> {
  const flags = ["--yes", "--skip-preview", "--continue-on-error", "--json", `--refresh=${String(refresh)}`];
  const { ok, stdout, stderr } = await runPulumi(["up", ...flags, `--config-file=${configFile}`], target);
  const applied: Applied = { ok, failures: new Map(), done: new Set(), otherErrors: [] };
  for (const line of stdout.split("\n")) {
    const { diagnosticEvent: diagnostic, resOutputsEvent: finished } = eventIn(line);
    if (finished && finished.metadata.op !== "refresh") applied.done.add(finished.metadata.urn);
    if (!diagnostic || !["error", "info#err"].includes(diagnostic.severity)) continue;
    const message = diagnostic.message.replace(/<\{%.*?%\}>/g, "").trim();
    const isOfResource =
      diagnostic.severity === "error" && diagnostic.urn && !diagnostic.urn.includes("::pulumi:pulumi:Stack::");
    if (!isOfResource) applied.otherErrors.push(relayed(message));
    else if (diagnostic.urn && !applied.failures.has(diagnostic.urn)) applied.failures.set(diagnostic.urn, message);
  }
  applied.otherErrors = [...new Set([...applied.otherErrors, relayed(stderr)])].filter(Boolean);
  return applied;
}

function eventIn(line: string): z.output<typeof eventSchema> {
  try {
    return eventSchema.parse(JSON.parse(line));
  } catch {
    return {};
  }
}
