import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, inSnakeCase, type ArgsOf } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { directionField, oneOrMany } from "../../records";
import { ghsaId, ghsaIdField, globalAdvisory, type GlobalAdvisory } from "./records";

const MAX_PACKAGES = 20_000;
const PACKAGES_PER_REQUEST = 1000;
/** Servers refuse URLs from about 8 KB on, and a reply's `Link` header holds the URL twice. */
const BYTES_PER_REQUEST = 4000;

const ECOSYSTEMS = [
  "rubygems",
  "npm",
  "pip",
  "maven",
  "nuget",
  "composer",
  "go",
  "rust",
  "erlang",
  "actions",
  "pub",
  "other",
  "swift",
] as const;

/** A value, a comparison with one, or a range that may be open at either end. */
function rangeOf(value: string, example: string): z.ZodOptional<z.ZodString> {
  const end = `(${value}|\\*)`;
  return z
    .string()
    .regex(new RegExp(`^(([<>]=?)?${value}|${end}\\.\\.${end})$`), `must be a value or a range, such as ${example}`)
    .optional();
}

const dates = rangeOf(
  String.raw`\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?`,
  ">=2026-01-01 or 2026-01-01..2026-01-31",
);
const shares = rangeOf(String.raw`(\d+(\.\d+)?|\.\d+)`, ">=0.5 or 0.1..0.5");

const NOT_A_CWE = "must be CWE ids, such as 79 or CWE-79";
const NOT_A_PACKAGE = "must be a list of name or name@version, without commas or spaces";

const filters = {
  ghsaId: field(ghsaId.optional(), "Only the advisory with this id."),
  cveId: field(
    z
      .string()
      .regex(/^CVE-\d{4}-\d{4,}$/i, "must have the form CVE-2026-12345")
      .optional(),
    "Only advisories for this CVE.",
  ),
  type: field(z.enum(["reviewed", "malware", "unreviewed"]).optional(), "By default `reviewed`."),
  ecosystem: field(z.enum(ECOSYSTEMS).optional(), "Only advisories for packages of this ecosystem."),
  severity: field(z.enum(["unknown", "low", "medium", "high", "critical"]).optional(), "Only this severity."),
  isWithdrawn: field(z.boolean().optional(), "Only withdrawn advisories, or only the others."),
  published: field(dates, "A date or a range: `2026-01-31`, `>=2026-01-01` or `2026-01-01..2026-01-31`."),
  updated: field(dates, "As `published`, for the last update."),
  modified: field(dates, "As `published`, for either date."),
  epssPercentage: field(shares, "The likelihood of exploitation, from 0 to 1: `>=0.5` or `0.1..0.5`."),
  epssPercentile: field(shares, "As `epssPercentage`, for its rank among all CVEs."),
  sort: field(
    z.enum(["published", "updated", "epss_percentage", "epss_percentile"]).optional(),
    "By default `published`.",
  ),
  direction: directionField,
};

const args = {
  ...filters,
  cwes: field(
    oneOrMany(
      z.union([z.int().positive(), z.string().regex(/^(CWE-)?\d+$/i, NOT_A_CWE)], NOT_A_CWE),
      NOT_A_CWE,
    ).optional(),
    "Only advisories with one of these CWE ids, such as `79`.",
  ),
  affects: field(
    oneOrMany(z.string().regex(/^[^\s,]{1,500}$/, NOT_A_PACKAGE), NOT_A_PACKAGE)
      .refine((packages) => [packages].flat().length <= MAX_PACKAGES, `must have at most ${MAX_PACKAGES} packages`)
      .optional(),
    `Only advisories that affect one of these packages, each \`name\` or \`name@version\`; up to ${MAX_PACKAGES}.`,
  ),
};

/** Comma lists that each fit in a URL. */
function batchesOf(packages: string[]): string[] {
  const batches: { names: string[]; bytes: number }[] = [];
  for (const name of new Set(packages)) {
    const bytes = new URLSearchParams({ "": `${name},` }).toString().length;
    const last = batches.at(-1);
    if (last && last.names.length < PACKAGES_PER_REQUEST && last.bytes + bytes <= BYTES_PER_REQUEST) {
      last.names.push(name);
      last.bytes += bytes;
    } else batches.push({ names: [name], bytes });
  }
  return batches.map(({ names }) => names.join(","));
}

const SORT_KEYS = {
  published: ({ publishedAt = "" }: GlobalAdvisory) => Date.parse(publishedAt),
  updated: ({ updatedAt = "" }: GlobalAdvisory) => Date.parse(updatedAt),
  epss_percentage: ({ epss }: GlobalAdvisory) => epss?.percentage,
  epss_percentile: ({ epss }: GlobalAdvisory) => epss?.percentile,
};

/** The lists of several batches, as one request would have given them. */
function merge(
  lists: GlobalAdvisory[][],
  { sort = "published", direction, limit }: ArgsOf<typeof args>,
): GlobalAdvisory[] {
  const unique = [...new Map(lists.flat().map((advisory) => [advisory.ghsaId, advisory])).values()];
  const keyOf = (advisory: GlobalAdvisory): number => (SORT_KEYS[sort](advisory) || 0) * (direction === "asc" ? 1 : -1);
  return (lists.length > 1 ? unique.sort((a, b) => keyOf(a) - keyOf(b)) : unique).slice(0, limit);
}

const advisories = z.array(globalAdvisory);

export const listGlobalAdvisories = defineDataSource({
  name: "listGlobalAdvisories",
  description:
    "The advisories of the global database that match every filter. It needs no credential.\n\nThe database is large: " +
    "give a filter or a `limit`. A long `affects` list is sent in several requests, and an empty one matches nothing.",
  scope: "global",
  args,
  access: { permissions: [] },
  auth: "optional",
  paged: true,
  result: advisories,
  async run(given, context) {
    const weaknesses = [given.cwes ?? []].flat().map((cwe) => String(cwe).replace(/^CWE-/i, ""));
    const query = {
      ...inSnakeCase(given, Object.keys(filters) as (keyof typeof filters)[]),
      cwes: weaknesses.join(",") || undefined,
    };
    const batches = given.affects === undefined ? [undefined] : batchesOf([given.affects].flat());
    const lists = batches.map((affects) =>
      context.list("/advisories", advisories, { query: { ...query, affects }, limit: given.limit }),
    );
    return merge(await Promise.all(lists), given);
  },
});

export const getGlobalAdvisory = defineDataSource({
  name: "getGlobalAdvisory",
  description: "One advisory of the global database. It needs no credential.",
  scope: "global",
  args: { ghsaId: ghsaIdField },
  access: { permissions: [] },
  auth: "optional",
  result: globalAdvisory,
  path: (given) => path`/advisories/${given.ghsaId}`,
});
