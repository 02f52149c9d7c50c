import { z } from "zod";
import { ANYONE, type Context, type Json, type Route, found, invalid, refuse, route, sameName } from "../../kit";
import { type GlobalAdvisory, advisories, formatAdvisory } from "./advisory-store";
import { allows, direction, listParameter, ordered } from "../filters";

const LONGEST_QUERY = 8000;
const MOST_PACKAGES = 1000;
const ECOSYSTEMS = "rubygems npm pip maven nuget composer go rust erlang actions pub other swift".split(" ");

const text = z.string().optional();
const filters = z.object({
  ghsa_id: text,
  cve_id: text,
  type: z.enum(["reviewed", "malware", "unreviewed"]).default("reviewed"),
  ecosystem: z.enum(ECOSYSTEMS).optional(),
  severity: z.enum(["unknown", "low", "medium", "high", "critical"]).optional(),
  is_withdrawn: z.stringbool().optional(),
  published: text,
  updated: text,
  modified: text,
  epss_percentage: text,
  epss_percentile: text,
  sort: z.enum(["published", "updated", "epss_percentage", "epss_percentile"]).default("published"),
  direction,
});

/** `range` is a value, a comparison with one, or `low..high`. A date without a time stands for its whole day. */
function inRange(range: string | undefined, value: string | number): boolean {
  if (range === undefined) return true;
  const past = (bound: string): number => {
    if (typeof value === "number") return value - Number(bound);
    return Date.parse(bound.includes("T") ? value : value.slice(0, 10)) - Date.parse(bound);
  };
  const [low = "", high] = range.split("..");
  if (high !== undefined) return (low === "*" || past(low) >= 0) && (high === "*" || past(high) <= 0);
  const [, operator = "=", bound = ""] = /^([<>]=?)?(.*)$/.exec(range) ?? [];
  const difference = past(bound);
  if (Number.isNaN(difference)) throw invalid("query", `"${range}" is not a range.`);
  return operator.includes(difference === 0 ? "=" : difference < 0 ? "<" : ">");
}

function affects({ package: name, fixedIn }: GlobalAdvisory, wanted: string): boolean {
  if (!wanted.startsWith(`${name}@`)) return wanted === name;
  return fixedIn === null || wanted.slice(name.length + 1).localeCompare(fixedIn, "en", { numeric: true }) < 0;
}

function search(ctx: Context): GlobalAdvisory[] {
  if (ctx.query.toString().length > LONGEST_QUERY) throw refuse(414, "The URL is too long.");
  const wanted = ctx.filters(filters);
  const packages = listParameter(ctx.query, "affects");
  if (packages.length > MOST_PACKAGES) throw invalid("affects", `At most ${MOST_PACKAGES} packages.`);
  const cwes = listParameter(ctx.query, "cwes").map(Number);
  const matches = ctx
    .state(advisories)
    .global.filter((each) =>
      [
        each.type === wanted.type,
        allows(wanted.ghsa_id?.toLowerCase(), each.ghsa_id.toLowerCase()),
        allows(wanted.cve_id?.toUpperCase(), each.cve_id),
        allows(wanted.ecosystem, each.ecosystem),
        allows(wanted.severity, each.severity),
        allows(wanted.is_withdrawn, each.withdrawn_at !== null),
        cwes.length === 0 || each.cwes.some((cwe) => cwes.includes(cwe)),
        packages.length === 0 || packages.some((name) => affects(each, name)),
        inRange(wanted.published, each.published_at),
        inRange(wanted.updated, each.updated_at),
        inRange(wanted.modified, each.published_at) || inRange(wanted.modified, each.updated_at),
        inRange(wanted.epss_percentage, each.epss.percentage),
        inRange(wanted.epss_percentile, each.epss.percentile),
      ].every(Boolean),
    );
  return ordered(matches, wanted.direction, ({ published_at, updated_at, epss }) => {
    const dates = { published: Date.parse(published_at), updated: Date.parse(updated_at) };
    return { ...dates, epss_percentage: epss.percentage, epss_percentile: epss.percentile }[wanted.sort];
  });
}

function format(ctx: Context, advisory: GlobalAdvisory): Json {
  const { ghsa_id, type, epss, published_at } = advisory;
  return {
    ...formatAdvisory(ctx, advisory, "first_patched_version"),
    type,
    url: ctx.url(`/advisories/${ghsa_id}`),
    html_url: ctx.webUrl(`/advisories/${ghsa_id}`),
    repository_advisory_url: null,
    source_code_location: null,
    references: [],
    github_reviewed_at: type === "unreviewed" ? null : published_at,
    nvd_published_at: null,
    // The other dialect's documents give the percentile as a string.
    epss: ctx.settings.dialect === "service" ? { ...epss, percentile: String(epss.percentile) } : epss,
  };
}

export const globalAdvisoryRoutes: Route[] = [
  route("GET /advisories", { takes: ANYONE }, (ctx) =>
    ctx.page(search(ctx), { cursor: true }).map((each) => format(ctx, each)),
  ),

  route("GET /advisories/{ghsa_id}", { takes: ANYONE }, (ctx) =>
    format(ctx, found(ctx.state(advisories).global.find((each) => sameName(each.ghsa_id, ctx.param("ghsa_id"))))),
  ),
];
