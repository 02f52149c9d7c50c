import { z } from "zod";
import { DAY, defineRule } from "../rule";

/** Nothing can be pushed to an archived repository, and its settings cannot be changed. */
export const isActive = ({ archived }: { archived?: boolean }): boolean => archived !== true;

const DETAILS = { area: "Repositories", kinds: ["RepoDetails"], applies: isActive } as const;

export const repositoryRules = [
  defineRule({
    id: "private-repository-forkable",
    title: "Private repository can be forked",
    severity: "low",
    area: "Repositories",
    reason: "A fork is a copy of the code in a personal account, outside your rules.",
    fix: "Set `allowForking: false`, or for all repositories `membersCanForkPrivateRepositories: false` in `OrgSettings`.",
    kinds: ["Repository"],
    applies: (repository) => isActive(repository) && repository.visibility !== "public",
    check(repository, { related, known }) {
      if (repository.allowForking === false) return false;
      // The organization's setting overrides the repository's, and is what a new one starts with.
      const [settings] = related("OrgSettings");
      return known(settings ? settings.membersCanForkPrivateRepositories : repository.allowForking);
    },
  }),
  defineRule({
    id: "repository-inactive",
    title: "Inactive repository not archived",
    severity: "low",
    area: "Repositories",
    cis: ["1.2.7"],
    reason: "Nobody watches it, but it can still be changed, and its workflows still get secrets.",
    fix: "Set `archived: true`.",
    kinds: ["Repository"],
    options: { maxIdleDays: z.int().positive().default(365).describe("The most days since the last push.") },
    applies: isActive,
    check(repository, { now, options: { maxIdleDays }, known }) {
      const days = Math.floor((now - Date.parse(known(repository.pushedAt))) / DAY);
      return days > maxIdleDays && `Its last push was ${days} days ago, and the limit is ${maxIdleDays}.`;
    },
  }),
  defineRule({
    ...DETAILS,
    id: "merged-branches-kept",
    title: "Merged branches are kept",
    severity: "low",
    cis: ["1.1.8"],
    reason: "Old branches keep flaws and workflows that the default branch no longer has.",
    fix: "Set `deleteBranchOnMerge: true` on its `Repository`.",
    check: (repository) => !repository.deleteBranchOnMerge,
  }),
  defineRule({
    ...DETAILS,
    id: "code-owners-missing",
    title: "No CODEOWNERS file",
    severity: "low",
    cis: ["1.1.6"],
    reason: "Nobody is asked to review a change, and a required review by code owners asks for nothing.",
    fix: 'Add the file, for example as a `RepoFile` with `path: ".github/CODEOWNERS"`.',
    check: (repository) => !repository.hasCodeOwners,
  }),
  defineRule({
    ...DETAILS,
    id: "code-owners-invalid",
    title: "CODEOWNERS file with errors",
    severity: "medium",
    cis: ["1.1.6"],
    reason: "A line with an error is skipped, so its files look owned and are not.",
    fix: "Correct those lines, and give each owner write access with `RepoAccess`.",
    applies: (repository) => isActive(repository) && repository.hasCodeOwners,
    check: ({ codeOwnersErrors: [first, ...more] }) =>
      first && `Line ${first.line}: ${first.kind}.${more.length > 0 ? ` Further errors: ${more.length}.` : ""}`,
  }),
  defineRule({
    ...DETAILS,
    id: "security-policy-missing",
    title: "Public repository without a security policy",
    severity: "low",
    cis: ["1.2.1"],
    reason: "Someone who finds a flaw does not know whom to tell, and may open a public issue.",
    fix: 'Add a `RepoFile` with `path: "SECURITY.md"`. One in the organization\'s `.github` repository counts for all.',
    applies: (repository) => isActive(repository) && repository.visibility === "public",
    check: (repository) => !repository.hasSecurityPolicy,
  }),
  defineRule({
    ...DETAILS,
    id: "releases-mutable",
    title: "Releases can be altered",
    severity: "low",
    reason: "Whoever can write to the repository can replace the files of a release, or move its tag.",
    fix: "No input sets this. Turn on release immutability on the web, in the settings of the organization or the repository.",
    check: (repository) => !repository.immutableReleases,
  }),
];
