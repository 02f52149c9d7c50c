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
  /** The resources whose step was taken. */
  done: Set<string>;
  /** What the engine and the program said besides. It may hold anything. */
  complaints: string[];
}

/** Goes on past a failure, so that one rehearsal finds them all. */
export async function apply(target: Target, configFile: string, refresh: boolean): Promise<Applied> {
  const flags = ["--yes", "--skip-preview", "--continue-on-error", "--json", `--refresh=${String(refresh)}`];
  const { ok, stdout, stderr } = await runPulumi(["up", ...flags, `--config-file=${configFile}`], target);
  const applied: Applied = { ok, failures: new Map(), done: new Set(), complaints: [] };
  for (const line of stdout.split("\n")) {
    const { diagnosticEvent: said, resOutputsEvent: finished } = eventIn(line);
    if (finished && finished.metadata.op !== "refresh") applied.done.add(finished.metadata.urn);
    if (!said || !["error", "info#err"].includes(said.severity)) continue;
    const message = said.message.replace(/<\{%.*?%\}>/g, "").trim();
    const isOfResource = said.severity === "error" && said.urn && !said.urn.includes("::pulumi:pulumi:Stack::");
    if (!isOfResource) applied.complaints.push(relayed(message));
    else if (said.urn && !applied.failures.has(said.urn)) applied.failures.set(said.urn, message);
  }
  applied.complaints = [...new Set([...applied.complaints, relayed(stderr)])].filter(Boolean);
  return applied;
}

function eventIn(line: string): z.output<typeof eventSchema> {
  try {
    return eventSchema.parse(JSON.parse(line));
  } catch {
    return {};
  }
}
