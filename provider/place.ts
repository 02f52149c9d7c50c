import { CharterError } from "../api/errors";
import { settingName, variableName, type Settings } from "../api/settings";
import type { Props } from "./fields";
import type { Kind } from "./kind";

/** The server and the organization that a resource is bound to. */
export interface Place {
  server: string;
  org?: string;
  orgFromSettings: boolean;
}

export function sameName(a: string | undefined, b: string | undefined): boolean {
  return a?.toLowerCase() === b?.toLowerCase();
}

function needsOrg({ scope }: Kind, { repository, enterprise }: Props): boolean {
  if (scope === "repository") return typeof repository === "string" && !repository.includes("/");
  return scope === "org" || (scope === "owner" && enterprise === undefined);
}

function serverOf({ scope }: Kind, settings: Settings): string {
  if (scope !== "instance") return settings.baseUrl;
  if (settings.manageUrl) return settings.manageUrl;
  throw new CharterError(`the management interface has no URL. Set ${settingName("manageUrl", settings.connection)}.`);
}

/** Where the inputs point under today's settings. */
export function placeOf(kind: Kind, inputs: Props, settings: Settings): Place {
  const server = serverOf(kind, settings);
  if (!needsOrg(kind, inputs)) return { server, orgFromSettings: false };
  const org = (inputs.org as string | undefined) ?? settings.org;
  if (org) return { server, org, orgFromSettings: inputs.org === undefined };
  throw new CharterError(`no organization is given. Set the input org, or ${settingName("org", settings.connection)}.`);
}

export function hasMoved(from: string | undefined, settings: Settings): boolean {
  return settings.movedFrom.some((old) => sameName(old, from));
}

/** Where a stored resource is to be found now. Fails when a setting points elsewhere and `movedFrom` does not say why. */
export function rebind(kind: Kind, stored: Place, settings: Settings): Place {
  const server = serverOf(kind, settings);
  const org = stored.orgFromSettings ? (settings.org ?? stored.org) : stored.org;
  requireSameOrMoved("server", stored.server, server, settings);
  requireSameOrMoved("organization", stored.org, org, settings);
  return { ...stored, server, org };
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
