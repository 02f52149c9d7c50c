import type { Dialect } from "./options";
import { refuse } from "./reply";

// Each pair is swapped both ways, so that GitHub's word in a `service` request is as unknown as it would be there.
function swaps(...pairs: [string, string][]): Map<string, string> {
  return new Map(
    pairs.flatMap(([a, b]): [string, string][] => [
      [a, b],
      [b, a],
    ]),
  );
}

const FIELDS = swaps(
  ["gravatar_id", "avatar_id_ref"],
  ["github_reviewed_at", "service_reviewed_at"],
  ["github_owned_allowed", "service_owned_allowed"],
);
const VALUES = swaps(
  ["github", "service"],
  ["first_time_contributors_new_to_github", "first_time_contributors_new_to_service"],
);
const FIELDS_WITH_BRANDED_VALUES = new Set(["source", "image_source", "approval_policy"]);

/** Translates a JSON body between GitHub's dialect and the configured one, in either direction. */
export function respell(value: unknown, dialect: Dialect, field = ""): unknown {
  if (dialect === "github") return value;
  if (typeof value === "string") return FIELDS_WITH_BRANDED_VALUES.has(field) ? (VALUES.get(value) ?? value) : value;
  if (Array.isArray(value)) return value.map((item) => respell(item, dialect));
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [FIELDS.get(key) ?? key, respell(item, dialect, key)]),
  );
}

export function checkMediaType(accept: string, dialect: Dialect): void {
  const types = accept
    .toLowerCase()
    .split(",")
    .map((type) => type.trim());
  const foreign = `application/vnd.${dialect === "github" ? "service" : "github"}`;
  if (types.every((type) => type.startsWith(foreign))) {
    throw refuse(415, `Unsupported 'Accept' header: '${accept}'. Must accept 'application/json'.`);
  }
}
