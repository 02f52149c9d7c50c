// Pulumi sets the `environmentVariables` of an ESC environment in its own process alone. So the provider may know a
// server that a command does not, and the command would send that server's credential to the default one.
import { CharterError } from "../../api/errors";
import { namesServer, settingName, type Environment, type Settings, type SettingSources } from "../../api/settings";
import { printable } from "../../api/text";
import { hasMoved, sameName } from "../../provider/location";
import { Session, type SessionOptions } from "../../provider/session";
import type { Stack } from "./parse";

type Known = Pick<Stack, "resources" | "importsEnvironment">;

const ESC_HINT =
  "Only Pulumi sees the environmentVariables of an ESC environment; its pulumiConfig reaches charter too.";

/** The servers of a connection's resources. The management API has its own URL, with no default. */
export function serversOf(stacks: Known[], connection: string | undefined): string[] {
  const resources = stacks
    .flatMap((stack) => stack.resources)
    .filter(({ kind, state }) => kind.scope !== "instance" && state.inputs.connection === connection);
  return [...new Set(resources.map(({ state }) => state.location.server))];
}

/** A session that only contacts the servers that the stacks themselves use. */
export function stackSession(stacks: Known[], config: Environment, options: SessionOptions): Session {
  const admitted = new Set<Settings>();
  const admit = (settings: Settings): void => {
    if (!admitted.has(settings)) requireServer(stacks, settings, { env: options.env ?? process.env, config });
    admitted.add(settings);
  };
  return new Session({ ...options, config, admit });
}

function requireServer(stacks: Known[], settings: Settings, sources: SettingSources): void {
  const { baseUrl, connection } = settings;
  const servers = serversOf(stacks, connection);
  if (servers.some((server) => sameName(server, baseUrl) || hasMoved(server, settings))) return;
  const isNamed = namesServer(sources, connection);
  const imports = stacks.some((stack) => stack.importsEnvironment);
  const advice = `Set ${settingName("baseUrl", connection)}. ${ESC_HINT}`;
  if (servers.length > 0 && (imports || !isNamed)) {
    throw new CharterError(
      printable(`the stack's resources are on ${servers.join(" and ")}, so nothing is sent to ${baseUrl}. ${advice}`),
    );
  }
  if (imports && !isNamed) {
    throw new CharterError(
      `the stack's ESC environment may name another server, so nothing is sent to ${baseUrl}. ${advice}`,
    );
  }
}
