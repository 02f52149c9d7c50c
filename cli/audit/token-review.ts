import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { POLICY_FILE } from "../../policy/file-name";
import { loadPolicy } from "../../policy/load";
import { lifetimeInDays } from "../../policy/token-requests";
import { toJson } from "../../gitops/report/json";
import { count, listed } from "../../gitops/report/wording";
import { orgOf } from "../../gitops/scope";
import { sessionFor, type SettingsSource } from "../../gitops/stacks/session";
import { applyReviews, isDecided, planReviews, type Review } from "../../gitops/audit/token-review";

export interface Flags extends SettingsSource {
  org?: string;
  connection?: string;
  policy?: string;
  format: "text" | "json";
  yes?: boolean;
}

function describe(review: Review): string[] {
  const { id, owner = "", tokenName, decision, rule, reason, repositories, permissions = {}, error } = review;
  const days = lifetimeInDays(review);
  const asked = Object.entries(permissions).flatMap(([group, levels = {}]) =>
    Object.entries(levels).map(([name, level]) => `${group}.${name}: ${level}`),
  );
  const reach = Array.isArray(repositories) ? listed(repositories) || "none" : (repositories ?? "unknown");
  const lifetime = days === Infinity ? "unlimited" : days === undefined ? "unknown" : count(Math.ceil(days), "day");
  return [
    `${decision}: request ${id} of ${owner}${tokenName === undefined ? "" : `, token ${JSON.stringify(tokenName)}`}`,
    `  permissions   ${asked.join(", ") || "none"}`,
    `  repositories  ${reach}`,
    `  lifetime      ${lifetime}`,
    `  reason        ${reason}${rule === undefined ? "" : ` (tokenRequests[${rule}])`}`,
    ...(error === undefined ? [] : [`  failed        ${error}`]),
    "",
  ];
}

function summary(reviews: Review[], applying: boolean): string {
  if (reviews.length === 0) return "No request is pending.";
  const having = (decision: Review["decision"]): number =>
    reviews.filter((review) => review.decision === decision && review.error === undefined).length;
  const failed = reviews.filter(({ error }) => error !== undefined).length;
  return [
    `${applying ? "Approved" : "To approve"}: ${having("approve")}.`,
    `${applying ? "Denied" : "To deny"}: ${having("deny")}.`,
    `Left pending: ${having("pending")}.`,
    having("not checked") > 0 && `Not checked: ${having("not checked")}.`,
    failed > 0 && `Failed: ${failed}.`,
    !applying && reviews.some(isDecided) && "Nothing was changed: add --yes to apply.",
  ]
    .filter(Boolean)
    .join(" ");
}

export async function review({ connection, format, yes = false, ...flags }: Flags): Promise<void> {
  const { tokenRequests, source } = await loadPolicy(flags.policy, flags.cwd);
  if (source === undefined) throw new CharterError(`there is no ${POLICY_FILE} here. Name the file with --policy.`);
  if (tokenRequests.length === 0)
    throw new CharterError(`${printable(source)} has no tokenRequests, so nothing can be decided.`);
  const session = await sessionFor(flags, { connection, org: flags.org === undefined });
  const place = { org: orgOf(session, { org: flags.org ?? session.settings(connection).org }), connection };
  const reviews = await planReviews(session, place, tokenRequests);
  if (yes) await applyReviews(session, place, reviews);
  const lines = [...reviews.flatMap(describe), summary(reviews, yes)];
  process.stdout.write(
    format === "json"
      ? toJson({ version: 1, org: place.org, requests: reviews })
      : `${lines.map(printable).join("\n")}\n`,
  );
  if (reviews.some(({ decision, error }) => decision === "not checked" || error !== undefined)) process.exitCode = 1;
}
