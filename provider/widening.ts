import { CharterError } from "../api/errors";

/** For each input, a clause that says what the live object allows beyond the program. `false` if the two agree. */
export type Widenings = Record<string, string | false | undefined>;

/** Fails at once, so that no further write builds on an object that is more open than it was meant to be. */
export function refuseWidening(widenings: Widenings, advice = "Declare a value that this server keeps"): void {
  const found = Object.entries(widenings).flatMap(([input, effect]) =>
    effect ? `${input}: the server accepted the request, but ${effect}` : [],
  );
  if (found.length === 0) return;
  throw new CharterError(
    `${found.join("; ")}. Access is wider than declared, and stays so until this is corrected. ${advice}.`,
  );
}
