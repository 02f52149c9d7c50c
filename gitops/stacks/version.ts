import { CharterError } from "../../api/errors";

/** The first release with `config env ls --json`. All else that we run is older, except what `NEWER` lists. */
export const LEAST_PULUMI = "3.99.0";

/** By flag, from Pulumi's changelog. */
const NEWER: Record<string, { least: string; purpose: string }> = {
  // The flag came in 3.114, but could hang or damage the state until this release.
  "--continue-on-error": { least: "3.126.0", purpose: "a rehearsal" },
  "--raw": { least: "3.247.0", purpose: "storing a value that ends in a line break" },
};

export function needsNewerPulumi(args: string[]): boolean {
  return args.some((arg) => Object.hasOwn(NEWER, arg));
}

/** `printed` is the output of `pulumi version`. A build that gives no version passes. */
export function requireVersion(printed: string, args: string[]): void {
  const found = /^v?(\d+\.\d+\.\d+)/.exec(printed)?.[1];
  const [, need] = Object.entries(NEWER).find(([flag]) => args.includes(flag)) ?? [];
  const { least = LEAST_PULUMI, purpose = "this command" } = need ?? {};
  if (found === undefined || found.localeCompare(least, "en", { numeric: true }) >= 0) return;
  throw new CharterError(
    `${purpose} needs Pulumi ${least} or later, and the one on the PATH is ${found}. ` +
      "Upgrade it: https://www.pulumi.com/docs/install/",
  );
}
