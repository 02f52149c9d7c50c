import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Option, type Command } from "commander";
import { CharterError, messageOf } from "../../api/errors";
import { printable } from "../../api/text";
import { invoke, type Call, type CommonArgs } from "../../provider/call";
import { checkArguments } from "../../provider/call/invoke";
import type { Props } from "../../provider/fields";
import { addCacheFlags, addSettingsFlags } from "../flags";
import { inTerminal } from "../terminal";
import { withCache } from "../../gitops/cache";
import type { CacheOptions } from "../../gitops/options";
import { Progress } from "../../gitops/progress";
import { sessionFor, type Needs, type SettingsSource } from "../../gitops/stacks/session";
import { kebabCase, optionFor, valueOf } from "./flags";
import { confirm, readSecret, secretSources } from "./terminal";

type Source = SettingsSource & CacheOptions;

/** Adds a subcommand whose flags and help come from the call's schema. */
export function addCall(parent: Command, call: Call): void {
  const command = parent
    .command(call.name)
    .summary(call.description.split(/(?<=\.)\s/)[0] ?? "")
    .description(call.description);
  if (!parent.commands.some((other) => other.name() === kebabCase(call.name))) command.alias(kebabCase(call.name));
  for (const field of call.fields) {
    if (!field.secret) command.addOption(optionFor(field));
    else addSecret(command, field.name);
  }
  if (call.nature === "operation") command.addOption(new Option("--yes", "Do not ask.").hideHelp(!call.destructive));
  else addCacheFlags(command);
  addSettingsFlags(command).action(({ yes, stack, cwd, cache, cacheDir, ...flags }: Props & Source) =>
    perform(call, flags, { stack, cwd, cache: cache === true && isCacheable(call), cacheDir }, yes === true),
  );
}

/** A call that takes or gives a credential leaves no trace on disk. */
function isCacheable({ secrets, fields }: Call): boolean {
  return !secrets && !fields.some(({ holdsSecret }) => holdsSecret);
}

/** The usual help shows each alias beside its name, and so leaves no room for the summaries. */
export function listByName(parent: Command): Command {
  return parent.configureHelp({ subcommandTerm: (command) => command.name(), sortSubcommands: true });
}

/** Defines the flag only to reject it, as commander's own error would print the secret. */
function addSecret(command: Command, name: string): void {
  const refuse = (): never => {
    throw new CharterError(`${name} is never taken from a flag: give it through ${secretSources(name)}.`);
  };
  for (const flag of new Set([kebabCase(name), "token"])) {
    command.addOption(new Option(`--${flag} <value>`).argParser(refuse).hideHelp());
  }
  // The error for a mistyped flag would print the value after its equals sign.
  command.configureOutput({ outputError: (text, write) => write(text.replace(/=.*'/, "'")) });
  command.addHelpText("after", `\n${name} is read from ${secretSources(name)}.`);
}

function needsOf(
  { scope, auth, fields }: Call,
  { connection, org, repository, enterprise }: CommonArgs & Props,
): Needs {
  const isPlaced = typeof repository === "number" || repository?.includes("/") || (org ?? enterprise) !== undefined;
  return {
    connection,
    auth,
    org: scope !== "global" && !isPlaced,
    sendsSecret: fields.some(({ holdsSecret }) => holdsSecret),
  };
}

async function perform(call: Call, parsed: Props, source: Source, agreed: boolean): Promise<void> {
  const flags: Props = {};
  for (const [name, value] of Object.entries(parsed)) flags[name] = await valueOf(value);
  const given = { ...flags };
  for (const { name, secret } of call.fields) if (secret) given[name] = await readSecret(name);
  const args = checkArguments(call, given);
  const result = await inTerminal(async (callbacks, line) => {
    const progress = new Progress(callbacks);
    return withCache(source, progress, async (cache) => {
      const session = await sessionFor(source, needsOf(call, args), { progress, announce: progress.announce, cache });
      const { destructive } = call;
      if (!agreed && (typeof destructive === "function" ? destructive(args) : destructive)) {
        const { baseUrl, org } = session.settings((args as CommonArgs).connection);
        const shown = call.scope === "global" ? flags : { org, ...flags };
        line.clear();
        await confirm(printable(`${call.name} ${JSON.stringify(shown)} on ${baseUrl}`));
      }
      return invoke(call, given, session);
    });
  });
  if (result === undefined) console.error(`${call.name}: done.`);
  else print(call, result);
}

function print(call: Call, result: unknown): void {
  // JSON escapes only some of the characters that control a terminal.
  const text = `${JSON.stringify(result, null, 2).split("\n").map(printable).join("\n")}\n`;
  if (call.nature !== "operation" || !call.secrets) return void process.stdout.write(text);
  try {
    writeFileSync(process.stdout.fd, text);
  } catch (error) {
    // The server shows a new credential only once.
    const file = join(mkdtempSync(join(tmpdir(), "charter-")), `${call.name}.json`);
    writeFileSync(file, text, { mode: 0o600 });
    throw new CharterError(
      `${call.name} succeeded, but printing failed (${messageOf(error)}). The result is in ${file}.`,
    );
  }
}
