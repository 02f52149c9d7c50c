import { CharterError } from "../api/errors";
import { settingName, variableName, type Settings } from "../api/settings";
import type { Props } from "./fields";
import type { Kind } from "./kind";

/** The server and the organization that a resource is bound to. */
export interface Location {
  server: string;
  org?: string;
  orgFromSettings: boolean;
}

export function sameName(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}

/** Whether the object belongs to an organization itself, and not to a repository, an enterprise or the server. */
export function isInOrg({ scope }: Kind, { enterprise }: Props): boolean {
  return scope === "org" || (scope === "owner" && enterprise === undefined);
}

function needsOrg(kind: Kind, inputs: Props): boolean {
  const { repository } = inputs;
  return kind.scope === "repository"
    ? typeof repository === "string" && !repository.includes("/")
    : isInOrg(kind, inputs);
}

export function serverOf({ scope }: Kind, settings: Settings): string {
  if (scope !== "instance") return settings.baseUrl;
  if (settings.manageUrl) return settings.manageUrl;
  throw new CharterError(`the management API has no URL. Set ${settingName("manageUrl", settings.connection)}.`);
}

/** Where the inputs point under today's settings. */
export function locationOf(kind: Kind, inputs: Props, settings: Settings): Location {
  const server = serverOf(kind, settings);
  if (!needsOrg(kind, inputs)) return { server, orgFromSettings: false };
  const org = (inputs.org as string | undefined) ?? settings.org;
  if (org) return { server, org, orgFromSettings: inputs.org === undefined };
  throw new CharterError(`no organization is given. Set the input org, or ${settingName("org", settings.connection)}.`);
}

export function hasMoved(from: string | undefined, settings: Settings): boolean {
  return settings.movedFrom.some((old) => sameName(old, from));
}

export function requireSameOrMoved(
  what: "server" | "organization",
  stored: string | undefined,
  current: string | undefined,
  settings: Settings,
): void {
  if (sameName(stored, current) || hasMoved(stored, settings)) return;
  throw new CharterError(
    `it belongs to the ${what} ${stored}, but the settings now give ${current}. Nothing was changed. ` +
      `Correct the setting or, if the ${what} was renamed, set ${variableName("movedFrom")}=${stored} for one \`pulumi up\`.`,
  );
}
