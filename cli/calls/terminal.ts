import { createInterface } from "node:readline";
import { CharterError } from "../../api/errors";
import { KB, readText } from "../../api/input";
import { variableName } from "../../api/settings";

const MAX_SECRET_BYTES = 64 * KB;

/** Where a secret argument comes from. A flag would show in the process list and the shell's history. */
export function secretSources(name: string): string {
  return `${variableName(name)} or standard input`;
}

export async function readSecret(name: string): Promise<string> {
  const secret = process.env[variableName(name)]?.trim() || (process.stdin.isTTY ? "" : await readInput());
  if (!secret) throw new CharterError(`${name} is required: give it through ${secretSources(name)}.`);
  return secret;
}

async function readInput(): Promise<string> {
  return (await readText("-", "the secret", MAX_SECRET_BYTES)).trim();
}

/** Returns only if a person at a terminal agrees. */
export async function confirm(action: string): Promise<void> {
  if (!process.stdin.isTTY) throw new CharterError(`${action} cannot be undone. Add --yes to go ahead.`);
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await new Promise<string>((resolve) => {
    lines.once("close", () => resolve("")).question(`${action} cannot be undone. Go ahead? [y/N] `, resolve);
  });
  lines.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new CharterError("Nothing was done.");
}
