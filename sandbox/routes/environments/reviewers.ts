import { z } from "zod";
import { type Context, type Json, findUser, formatUser } from "../../kit";
import { type Holder, hasAnyAccess, noteAccess } from "../../model/known-access";
import { formatTeamSummary } from "../../model/team-format";
import { teamById, teams } from "../../model/teams";
import { keepUser } from "../access/invitations";

export const givenReviewers = z.array(z.object({ type: z.enum(["User", "Team"]), id: z.int() })).max(6);

/** The server drops the others without a word. */
export function withAccess(ctx: Context, given: Holder[]): Holder[] {
  const distinct = new Map(given.map((each) => [`${each.type} ${each.id}`, each]));
  return [...distinct.values()].filter((each) => hasAnyAccess(ctx, ctx.repo, each));
}

/** Without teams and users that no longer exist. */
export function formatReviewers(ctx: Context, reviewers: Holder[] = []): Json[] {
  return reviewers.flatMap(({ type, id }): Json[] => {
    const [user, team] = type === "User" ? [findUser(ctx, id)] : [undefined, teamById(ctx, id)];
    if (user) return [{ type, reviewer: formatUser(ctx, user) }];
    if (!team) return [];
    const reviewer = { ...formatTeamSummary(ctx, team), parent: null };
    return [{ type: team.type === "enterprise" ? "BusinessTeam" : type, reviewer }];
  });
}

export const recordedReviewer = z.object({
  type: z.string(),
  reviewer: z.object({ id: z.number(), login: z.string().default(""), slug: z.string().default("") }).nullable(),
});

/** Gives a copy the teams and users of a recorded rule. */
export function keepReviewers(ctx: Context, recorded: z.infer<typeof recordedReviewer>[]): Holder[] {
  return recorded.flatMap(({ type, reviewer }) => {
    if (!reviewer) return [];
    const { id, slug } = reviewer;
    if (type === "User") keepUser(ctx, reviewer);
    else if (!teamById(ctx, id)) {
      const rest = { description: null, privacy: "closed", type: "organization", groupId: null } as const;
      ctx.state(teams).push({ id, name: slug, slug, ...rest, orgId: ctx.org.id, manualMembers: [], ...ctx.stamps() });
    }
    const kept: Holder = { type: type === "User" ? "User" : "Team", id };
    noteAccess(ctx, ctx.repo, kept);
    return kept;
  });
}
