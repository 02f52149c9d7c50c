import { z } from "zod";
import { AUDIT_LOG_DAYS } from "../../resources/members/audit";
import { BASE_ROLES } from "../../resources/roles/repo-roles";
import { DAY, defineRule } from "../rule";
import { isActive } from "./repositories";

const count = (start: number, description: string): z.ZodDefault<z.ZodInt> =>
  z.int().positive().default(start).describe(description);

const canWrite = ({ role }: { role: string }): boolean => role !== "read" && role !== "triage";

export const peopleRules = [
  defineRule({
    id: "too-many-owners",
    title: "Too many owners",
    severity: "low",
    area: "People",
    cis: ["1.3.3"],
    reason: "Each owner's account can take over or delete the whole organization.",
    fix: "Move people from `owners` to `members`, and give them a narrower role with `OrgRoleAssignments`.",
    kinds: ["OrgMembers"],
    options: { max: count(3, "The most owners that are allowed.") },
    check: ({ owners = [] }, { options: { max } }) =>
      owners.length > max && `There are ${owners.length}, and the limit is ${max}.`,
    extent: ({ owners = [] }) => owners.length,
  }),
  defineRule({
    id: "too-few-owners",
    title: "Too few owners",
    severity: "low",
    area: "People",
    cis: ["1.3.3"],
    reason: "If the only owner leaves or is locked out, nobody can administer the organization.",
    fix: "Add someone to `owners`.",
    kinds: ["OrgMembers"],
    options: { min: count(2, "The fewest owners that there must be.") },
    check: ({ owners = [] }, { options: { min } }) =>
      owners.length < min && `Owners: ${owners.length}. The policy asks for ${min}.`,
    extent: ({ owners = [] }) => -owners.length,
  }),
  defineRule({
    id: "member-dormant",
    title: "Dormant member or owner",
    severity: "low",
    area: "People",
    cis: ["1.3.1"],
    reason: "Nobody notices when an unused account is taken over.",
    fix:
      "Take the login out of `OrgMembers`. Ask first: the audit log keeps pushes and clones for only seven days, and " +
      "has no record of reading.",
    kinds: ["Member"],
    options: {
      maxIdleDays: z
        .int()
        .positive()
        .max(AUDIT_LOG_DAYS)
        .default(AUDIT_LOG_DAYS)
        .describe("The most days since their last event in the audit log. Each member costs a request."),
    },
    check: ({ role, lastActiveAt }, { now, options: { maxIdleDays } }) =>
      (lastActiveAt === null || now - Date.parse(lastActiveAt) > maxIdleDays * DAY) &&
      `The audit log has no event of this ${role} in ${maxIdleDays} days.`,
  }),
  defineRule({
    id: "too-many-repository-admins",
    title: "Too many repository admins",
    severity: "low",
    area: "People",
    cis: ["1.3.7"],
    reason: "Each admin can turn the repository's protections off, and let others in.",
    fix: "In its `RepoAccess`, move teams and users from `admin` to `maintain`.",
    kinds: ["RepoDetails"],
    options: { max: count(3, "The most people who may be granted `admin`, directly or through a team.") },
    applies: isActive,
    check: ({ admins }, { options: { max } }) =>
      admins.length > max && `There are ${admins.length}, and the limit is ${max}.`,
    extent: ({ admins }) => admins.length,
  }),
  defineRule({
    id: "too-few-repository-admins",
    title: "Too few repository admins",
    severity: "low",
    area: "People",
    cis: ["1.3.7"],
    reason: "Nobody but the organization's owners answers for the repository.",
    fix: "In its `RepoAccess`, give `admin` to a small team.",
    kinds: ["RepoDetails"],
    options: { min: count(2, "The fewest people who must be granted `admin`, directly or through a team.") },
    applies: isActive,
    check: ({ admins }, { options: { min } }) =>
      admins.length < min && `Admins: ${admins.length}. The policy asks for ${min}.`,
    extent: ({ admins }) => -admins.length,
  }),
  defineRule({
    id: "outside-collaborator-can-write",
    title: "Outside collaborator with write access",
    severity: "medium",
    area: "People",
    reason: "They can push code and read secrets through a workflow, and no list of members or teams shows them.",
    fix: "In its `RepoAccess`, give them `read` or `triage`, or add them to `OrgMembers`.",
    kinds: ["RepoDetails"],
    applies: isActive,
    check({ outsideCollaborators }) {
      const named = outsideCollaborators
        .filter(canWrite)
        .map(({ login, role }) => `${login} (${role})`)
        .sort();
      return named.length > 0 && `They are no members: ${named.join(", ")}.`;
    },
    extent: ({ outsideCollaborators }) =>
      Object.fromEntries(
        outsideCollaborators
          .filter(canWrite)
          .map(({ login, role }) => [login, BASE_ROLES.findIndex((base) => base === role)]),
      ),
  }),
];
