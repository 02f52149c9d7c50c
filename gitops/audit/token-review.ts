import { CharterError } from "../../api/errors";
import {
  listTokenRequestRepositories,
  listTokenRequests,
  type TokenRequest as Listed,
} from "../../resources/tokens/data/requests";
import { reviewTokenRequests } from "../../resources/tokens/operations/reviews";
import type { TokenRule } from "../../policy/format";
import { decide, type Decision, type TokenRequest } from "../../policy/token-requests";
import { invoke, type Id } from "../../provider/call";
import type { Session } from "../../provider/session";
import { groupBy } from "../report/model";

export interface Place {
  org: string;
  connection?: string;
}

export interface Review extends TokenRequest {
  id: Id;
  tokenName?: string;
  decision: Decision["outcome"];
  /** Its position in `tokenRequests`. */
  rule?: number;
  reason: string;
  /** Whether the server has accepted the decision. */
  applied: boolean;
  error?: string;
}

/** Decides each pending request, the oldest first. It only reads. */
export async function planReviews(session: Session, place: Place, rules: TokenRule[]): Promise<Review[]> {
  const pending = await invoke(listTokenRequests, { ...place, direction: "asc" }, session);
  const reviews = pending.map(async (listed): Promise<Review> => {
    const { id, owner, tokenName, permissions, createdAt, tokenExpiresAt: expiresAt } = listed;
    const { repositories, failure } = await reachOf(listed, session, place);
    const request = { owner: owner.login, permissions, repositories, createdAt, expiresAt };
    const decision = decide(rules, request);
    const rule = decision.outcome === "pending" ? undefined : decision.index;
    return {
      id,
      tokenName,
      ...request,
      decision: decision.outcome,
      rule,
      reason: reasonOf(decision, failure),
      applied: false,
    };
  });
  return Promise.all(reviews);
}

function reasonOf(decision: Decision, failure = ""): string {
  if (decision.outcome === "pending") return "No rule matches.";
  if (decision.outcome !== "not checked") return decision.reason;
  return `It stays pending, as ${decision.conditions.join(" and ")} cannot be answered. ${failure}`.trim();
}

async function reachOf(
  { id, repositorySelection }: Listed,
  session: Session,
  place: Place,
): Promise<Pick<TokenRequest, "repositories"> & { failure?: string }> {
  if (repositorySelection === "all") return { repositories: "all" };
  if (repositorySelection === "none") return { repositories: [] };
  try {
    const listed = await invoke(listTokenRequestRepositories, { ...place, requestId: id }, session);
    // An empty list would be within any limit.
    if (listed.length === 0) return { failure: "It asks for some repositories, and the server shows none." };
    return { repositories: listed.map(({ name }) => name) };
  } catch (error) {
    if (error instanceof CharterError) return { failure: error.message };
    throw error;
  }
}

export function isDecided({ decision }: Review): boolean {
  return decision === "approve" || decision === "deny";
}

/** One call for each rule. A failed call does not stop the others. */
export async function applyReviews(session: Session, place: Place, reviews: Review[]): Promise<void> {
  for (const alike of groupBy(reviews.filter(isDecided), ({ rule }) => rule).values()) {
    const { decision: action, reason } = alike[0] as Review;
    try {
      await invoke(reviewTokenRequests, { ...place, requestIds: alike.map(({ id }) => id), action, reason }, session);
      for (const review of alike) review.applied = true;
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      for (const review of alike) review.error = error.message;
    }
  }
}
