import { z } from "zod";
import { snakeCase } from "../../api/text";
import type { AuditEvent } from "../../provider/audit-log";
import { actionsFor, hasId, type Trail } from "../../provider/trail";
import { editsSince, RULESET_UPDATE } from "./history";
import type { Level } from "./replies";
import { orgRuleset, repoRuleset } from "./rulesets";

const typed = z.object({ type: z.string() });

function editsOf(event: AuditEvent, list: string): unknown[] {
  return ["added", "updated", "deleted"].flatMap((how) => event[`ruleset_${list}_${how}`] ?? []);
}

function fits(event: AuditEvent, path: string): boolean {
  const [input = "", rule] = path.split(/[.[]/);
  if (input === "name" || input === "enforcement") return typeof event[`ruleset_old_${input}`] === "string";
  const edits = editsOf(event, snakeCase(input));
  if (input !== "rules" || rule === undefined) return edits.length > 0;
  return edits.some((each) => typed.safeParse(each).data?.type === snakeCase(rule));
}

function trailOf(kind: Trail["kind"], level: Level): Trail {
  return {
    kind,
    about: hasId("ruleset_id"),
    created: ["repository_ruleset.create"],
    removed: ["repository_ruleset.destroy"],
    fields: actionsFor(["name", "enforcement", "conditions.*", "bypassActors.*", "rules.*"], RULESET_UPDATE),
    fits,
    history: (context, since) => editsSince(context, level, since),
  };
}

export const trails = [trailOf(orgRuleset, "org"), trailOf(repoRuleset, "repository")];
