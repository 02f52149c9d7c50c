import { z } from "zod";
import { BASE_PERMISSIONS } from "../../resources/organization/fields";
import type { ObjectOf } from "../objects";
import { defineRule } from "../rule";

const SETTINGS = { area: "Organization", kinds: ["OrgSettings"] } as const;
const SECURITY = { area: "Organization", kinds: ["OrgSecurity"] } as const;

const inWebInterface = (page: string, step: string): string =>
  `No input sets this. In the organization's settings on the web, open "${page}" and ${step}.`;

const creationFlagsOf = (settings: ObjectOf<"OrgSettings">): [visibility: string, isOn: boolean | undefined][] => [
  ["public", settings.membersCanCreatePublicRepositories],
  ["internal", settings.membersCanCreateInternalRepositories],
  ["private", settings.membersCanCreatePrivateRepositories],
];

export const organizationRules = [
  defineRule({
    ...SETTINGS,
    id: "two-factor-not-required",
    title: "Two-factor authentication not required",
    severity: "high",
    cis: ["1.3.4", "1.3.5"],
    reason: "One leaked password then gives all the access that a member or a collaborator has.",
    fix: inWebInterface("Authentication security", "require two-factor authentication"),
    check: (settings, { known }) => !known(settings.twoFactorRequirementEnabled),
  }),
  defineRule({
    ...SETTINGS,
    id: "base-permission-too-wide",
    title: "Base permission too wide",
    severity: "high",
    cis: ["1.3.8"],
    reason: "Every member has it on every repository, whether or not they work there.",
    fix: "Lower `defaultRepositoryPermission`, and give teams what they need with `RepoAccess`.",
    options: { max: z.enum(BASE_PERMISSIONS).default("read").describe("The highest base permission that is allowed.") },
    check(settings, { options: { max }, known }) {
      const base = known(settings.defaultRepositoryPermission);
      return (
        BASE_PERMISSIONS.indexOf(base) > BASE_PERMISSIONS.indexOf(max) && `It is ${base}, and the limit is ${max}.`
      );
    },
    extent: ({ defaultRepositoryPermission: base = "none" }) => BASE_PERMISSIONS.indexOf(base),
  }),
  defineRule({
    ...SETTINGS,
    id: "members-create-repositories",
    title: "Members can create repositories",
    severity: "low",
    cis: ["1.2.2"],
    reason: "Code then lands in repositories that nobody has reviewed, and that may be public.",
    fix: "Set `membersCanCreateRepositories: false`, and declare each new one as a `Repository`.",
    check(settings, { known }) {
      const flags = creationFlagsOf(settings);
      if (flags.every(([, isOn]) => isOn === undefined)) return known(settings.membersCanCreateRepositories);
      const allowed = flags.flatMap(([visibility, isOn]) => (isOn ? visibility : []));
      return allowed.length > 0 && `They can create these: ${allowed.join(", ")}.`;
    },
    extent: (settings) =>
      Object.fromEntries(creationFlagsOf(settings).map(([visibility, isOn]) => [visibility, Number(isOn ?? true)])),
  }),
  defineRule({
    ...SETTINGS,
    id: "members-delete-repositories",
    title: "Repository admins can delete repositories",
    severity: "medium",
    cis: ["1.2.3"],
    reason: "Any admin of a repository can delete it, or transfer it out of the organization.",
    fix: inWebInterface("Member privileges", "turn off repository deletion and transfer"),
    check: (settings, { known }) => known(settings.membersCanDeleteRepositories),
  }),
  defineRule({
    ...SETTINGS,
    id: "members-delete-issues",
    title: "Repository admins can delete issues",
    severity: "low",
    cis: ["1.2.4"],
    reason: "A report of a flaw, and the record of what was done about it, can be removed for good.",
    fix: inWebInterface("Member privileges", "turn off issue deletion"),
    check: (settings, { known }) => known(settings.membersCanDeleteIssues),
  }),
  defineRule({
    ...SETTINGS,
    id: "members-create-teams",
    title: "Members can create teams",
    severity: "low",
    cis: ["1.3.2"],
    reason: "Access then spreads through teams that nobody has reviewed.",
    fix: inWebInterface("Member privileges", "turn off team creation"),
    check: (settings, { known }) => known(settings.membersCanCreateTeams),
  }),
  defineRule({
    ...SETTINGS,
    id: "domain-not-verified",
    title: "Domain not verified",
    severity: "low",
    cis: ["1.3.9"],
    reason: "Visitors cannot tell the organization from one that imitates it.",
    fix: inWebInterface("Verified and approved domains", "verify the domains of `blog` and `email`"),
    check: (settings, { known }) => !known(settings.isVerified),
  }),
  defineRule({
    ...SECURITY,
    id: "single-sign-on-off",
    title: "No single sign-on",
    severity: "low",
    reason: "People keep their access after your identity provider has locked them out.",
    fix: `${inWebInterface("Authentication security", "set up SAML")} If your enterprise signs people on, the organization may not show that: turn this rule off.`,
    check: (organization) => !organization.singleSignOn,
  }),
  defineRule({
    ...SECURITY,
    id: "email-domains-unrestricted",
    title: "Notifications go to any address",
    severity: "low",
    cis: ["1.3.10"],
    reason: "What is said in private repositories ends up in personal mailboxes.",
    fix: inWebInterface("Verified and approved domains", "restrict notifications to those domains"),
    check: (organization) => !organization.restrictsEmailDomains,
  }),
  defineRule({
    ...SECURITY,
    id: "ip-allow-list-off",
    title: "No IP allow list",
    severity: "low",
    cis: ["1.3.12"],
    reason: "A stolen token works from anywhere.",
    fix: inWebInterface(
      "Authentication security",
      "enable the IP allow list, with the addresses of your runners in it",
    ),
    check: (organization) => !organization.ipAllowList,
  }),
];
