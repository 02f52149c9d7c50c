import { CharterError } from "../../api/errors";
import { redact } from "../../api/masking";
import { printable } from "../../api/text";
import { complaintIn, runPulumi, type Target } from "../stacks/pulumi";

/** Selects the stack, or creates it, and sets the keys that it lacks. Returns how many those were. */
export async function storeSecrets(values: Map<string, string>, target: Target): Promise<number> {
  const pulumi = async (args: string[], input?: string): Promise<string> => {
    const { ok, stdout, stderr } = await runPulumi(args, target, input);
    if (ok) return stdout;
    const complaint = complaintIn(redact(stderr, values.values()));
    throw new CharterError(`cannot set the config of the stack ${printable(target.stack ?? "")}: ${complaint}`);
  };
  await pulumi(["stack", "select", "--create"]);
  const present = Object.keys(JSON.parse(await pulumi(["config", "--json"])) as object);
  const missing = [...values].filter(([key]) => !present.some((full) => full === key || full.endsWith(`:${key}`)));
  for (const [key, value] of missing) {
    // Pulumi trims a line end unless told not to, which an older one cannot be.
    const raw = /[\r\n]$/.test(value) ? ["--raw"] : [];
    // Through standard input, as other users can read a command line.
    await pulumi(["config", "set", "--secret", ...raw, key], value);
  }
  return missing.length;
}
