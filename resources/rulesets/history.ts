import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import type { AuditEvent } from "../../provider/audit-log";
import type { Context } from "../../provider/context";
import { users } from "../members/users";
import { rulesetReply, rulesetsPath, type Level, type Reply } from "./replies";

export const RULESET_UPDATE = "repository_ruleset.update";

/** Each version costs a request. */
const MAX_VERSIONS = 10;

const versionReply = z.object({
  version_id: z.number(),
  actor: z.object({ id: z.number().nullish(), type: z.string().nullish() }),
  updated_at: z.string().transform((time) => Date.parse(time)),
});
const stateReply = z.object({ state: rulesetReply });

async function nameOf(
  { id, type }: z.output<typeof versionReply>["actor"],
  context: Context,
): Promise<string | undefined> {
  if (!id || !type) return undefined;
  const user = type === "User" || type === "Bot" ? await users.find?.(id, context, {}) : undefined;
  return user?.name ?? `${type === "Integration" ? "App" : type} ${id}`;
}

/** What the audit log would say of the edit. */
function detailsOf(before: Reply, after: Reply): Record<string, unknown> {
  const lacking = <T>(items: T[], others: T[]): T[] =>
    items.filter((item) => !others.some((other) => isDeepStrictEqual(item, other)));
  const edited = <T>(of: (ruleset: Reply) => T[]): T[] => [
    ...lacking(of(before), of(after)),
    ...lacking(of(after), of(before)),
  ];
  return {
    ruleset_id: after.id,
    ruleset_old_name: before.name === after.name ? undefined : before.name,
    ruleset_old_enforcement: before.enforcement === after.enforcement ? undefined : before.enforcement,
    ruleset_rules_updated: edited(({ rules }) => rules ?? []),
    ruleset_conditions_updated: edited(({ conditions }) => Object.entries(conditions ?? {})),
    ruleset_bypass_actors_updated: edited(({ bypass_actors }) => bypass_actors ?? []),
  };
}

/** The versions since a time, each compared with the one before it. */
export async function editsSince(context: Context, level: Level, since: number): Promise<AuditEvent[]> {
  const address = `${rulesetsPath(context, level, context.id ?? "")}/history`;
  const listed = await context.api.list(address, versionReply, { limit: 100 });
  const versions = listed.toSorted((a, b) => b.updated_at - a.updated_at || b.version_id - a.version_id);
  const recent = versions.filter(({ updated_at }) => updated_at > since);
  if (recent.length === 0) return [];
  if (recent.length > MAX_VERSIONS) throw new CharterError(`It has more than ${MAX_VERSIONS} newer versions.`);
  if (recent.length === versions.length) throw new CharterError("It does not reach back to the last write.");
  const states = await Promise.all(
    versions.slice(0, recent.length + 1).map((each) => context.api.get(`${address}/${each.version_id}`, stateReply)),
  );
  return Promise.all(
    recent.map(async ({ actor, updated_at }, index) => {
      const [after, before] = [states[index], states[index + 1]];
      return {
        "@timestamp": updated_at,
        action: RULESET_UPDATE,
        actor: await nameOf(actor, context),
        ...(before && after && detailsOf(before.state, after.state)),
      };
    }),
  );
}
