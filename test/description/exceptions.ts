export interface Exception {
  /** Matches `EDITION METHOD /route: departure`. */
  match: RegExp;
  reason: string;
}

/** Where the client or the sandbox departs from the published description on purpose. */
export const exceptions: Exception[] = [];

/** Published examples that break their own schema. `match` is held against `METHOD /route: error`. */
export const faultyExamples: Exception[] = [];
