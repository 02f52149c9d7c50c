import { CharterError } from "../../api/errors";
import { variableName, type Settings } from "../../api/settings";
import { snakeCase } from "../../api/text";
import { hasUnknown } from "../../provider/compare";
import { textsIn } from "../../provider/handle";
import type { Plan } from "../plan/plan";

/** The settings that depend on the server: its URLs, its credentials, its dialect and its limits. */
const SERVER_SETTINGS = [
  "baseUrl",
  "token",
  "appId",
  "appPrivateKey",
  "appInstallationId",
  "clientId",
  "clientSecret",
  "manageUrl",
  "manageUser",
  "managePassword",
  "dialect",
  "writesPerMinute",
];

export const SERVER_KEY = new RegExp(`^charter:(?:(.+)\\.)?(?:${SERVER_SETTINGS.join("|")})$`);
export const SERVER_VARIABLE = new RegExp(`^CHARTER_(?:(.+)_)?(?:${SERVER_SETTINGS.map(snakeCase).join("|")})$`, "i");

/** Every connection that the program could use: a data source or an operation may name one that no resource does. */
export function connectionsOf({ session, steps }: Plan, configKeys: string[]): Settings[] {
  const names = [
    ...Object.keys(session.runtime.env).map((name) => SERVER_VARIABLE.exec(name)?.[1]?.toLowerCase()),
    ...steps.flatMap(({ before, after }) => textsIn([before?.inputs.connection, after?.inputs.connection])),
    ...configKeys.map((key) => SERVER_KEY.exec(key)?.[1]),
  ];
  // Names that differ in the config can map to the same environment variable.
  const distinct = new Map([undefined, ...names].map((name) => [variableName("", name), name]));
  return [...distinct.values()].flatMap((name) => {
    try {
      return hasUnknown(name) ? [] : session.settings(name);
    } catch (error) {
      // A connection with invalid settings could not be used in a real update either.
      if (error instanceof CharterError) return [];
      throw error;
    }
  });
}
