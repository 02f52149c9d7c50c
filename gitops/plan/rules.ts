import type { Rule } from "../report/model";

export function rule(
  id: string,
  symbol: Rule["symbol"],
  level: Rule["level"],
  title: string,
  description: string,
): Rule {
  return { id, title, description, level, symbol, fails: level === "error" };
}

/** For a rule whose findings list people or repositories. */
function onEntries(...parts: Parameters<typeof rule>): Rule {
  return { ...rule(...parts), countsEntries: true };
}

/** Rules that fail the plan come first, followed by the most destructive. */
export const RULES = {
  tooManyDeletes: rule("too-many-deletes", "!", "error", "Too many deletes", "The plan removes more than is allowed."),
  tooManyRemovals: rule(
    "too-many-removals",
    "!",
    "error",
    "Too many removals",
    "The plan removes more entries from lists than is allowed.",
  ),
  invalid: {
    ...rule("invalid", "!", "error", "Invalid", "The resource has inputs that cannot be accepted."),
    isBadInput: true,
  },
  conflict: rule("conflict", "!", "error", "Conflict", "The object exists already, so the step would fail."),
  failure: rule("would-fail", "!", "error", "Would fail", "`pulumi up` would fail at this resource."),
  leaves: onEntries("leaves-organization", "-", "warning", "Leaves the organization", "These people would be removed."),
  losesAccess: onEntries("loses-access", "-", "warning", "Loses access", "These people or teams would lose a role."),
  becomesPublic: onEntries("becomes-public", "!", "warning", "Becomes public", "Anyone would be able to read this."),
  leavesRuleset: onEntries(
    "leaves-ruleset",
    "-",
    "warning",
    "Leaves a ruleset",
    "The ruleset would stop applying to these repositories.",
  ),
  delete: rule("delete", "-", "warning", "Delete", "The object would be deleted."),
  replace: rule("replace", "±", "warning", "Replace", "Another object would take the place of this one."),
  overwrite: rule("overwrite", "~", "warning", "Overwrite", "An existing object would be taken over and changed."),
  stuck: rule("stuck", "?", "warning", "Stuck", "The object has drifted, and cannot be repaired."),
  invited: onEntries("invited", "+", "note", "Invited", "These people would get an invitation."),
  gainsAccess: onEntries("gains-access", "+", "note", "Gains access", "These people or teams would get a role."),
  entersRuleset: onEntries(
    "enters-ruleset",
    "+",
    "note",
    "Enters a ruleset",
    "The ruleset would start applying to these repositories.",
  ),
  update: rule("update", "~", "note", "Update", "The object would be changed in place."),
  create: rule("create", "+", "note", "Create", "The object would be created."),
  adopt: rule("adopt", "+", "note", "Adopt", "An existing object would be taken over as it is."),
  forget: rule("forget", "-", "note", "Forget", "The resource would leave the state, and its object would stay."),
};
