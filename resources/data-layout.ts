// What the data files must know about kinds, beyond what each definition says.
import type { Kind } from "../provider/kind";
import { repositories, type Referent } from "../provider/referent";
import { users } from "./members/users";
import { isSelected, repositorySelector, type Selectable } from "./repositories/selector";
import { teams } from "./teams/teams";

/** The objects that have a file each, by folder. */
export const FOLDERS: Record<string, Referent> = { teams, repos: repositories };

/** A kind that has one of these inputs is written inside the entry that the input names. */
export const NESTED_BY: Record<string, string> = { environment: "RepoEnvironment" };

/** People join the organization before anything else names them, and leave it afterwards. */
export const LISTED_BY = new Map<Referent, string>([[users, "OrgMembers"]]);

/** A person can have access through a team, so what names people and waits for `grants` also waits for `members`. */
export const ACCESS_THROUGH_TEAMS = { people: users, grants: "RepoAccess", members: "TeamMembers" };

/**
 * By kind, a map that its parent needs already when it is created, in the input `as`. A parent with one of the inputs
 * `unless` is created by a request that takes none.
 */
export const GIVEN_AT_CREATION: Record<string, { input: string; as: string; unless: string[] }> = {
  RepoProperties: { input: "properties", as: "customProperties", unless: ["template", "fork"] },
};

/** What a kind needs first although no input refers to it. Kinds of a repository count only within that repository. */
const NEEDS: Record<string, string[]> = {
  Repository: ["OrgSettings", "OrgProperty"],
  RepoProperties: ["OrgProperty"],
  OrgOidcPropertyClaim: ["OrgProperty"],
  OrgRuleset: ["OrgProperty"],
  RepoFile: ["Branch", "BranchRename"],
  RepoWorkflow: ["RepoFile"],
  RepoPages: ["Branch", "BranchRename", "RepoFile"],
  RepoCodeScanning: ["RepoFile", "RepoActionsPermissions"],
  // Reviewers and those who may push need access, and protection would refuse our own commits.
  RepoEnvironment: ["RepoAccess"],
  BranchProtection: ["RepoAccess", "Branch", "BranchRename", "RepoFile", "RepoEnvironment"],
  RepoRuleset: ["RepoAccess", "Branch", "BranchRename", "RepoFile", "RepoEnvironment"],
};

/** The names of the kinds that come before this one. An organization's setting limits that of its repositories. */
export function kindsBefore({ name, nature, scope }: Kind): string[] {
  const isLimited = nature === "setting" && scope === "repository" && name.startsWith("Repo");
  return [...(NEEDS[name] ?? []), ...(isLimited ? [name.replace("Repo", "Org")] : [])];
}

/** The keys of a repository's file that a selector can test, besides its name. */
export const SELECTABLE_KEYS = ["visibility", "archived", "topics", "properties"];

export { repositorySelector, type Selectable };
export type Selector = Parameters<typeof isSelected>[0];

/** Whether a repository is selected, going by what its files say. A string is the key that must be given to tell. */
export function selects(selector: Selector, repository: Selectable): boolean | string {
  const possible = repository.visibility === undefined ? ["public", "private", "internal"] : [repository.visibility];
  const answers = new Set(possible.map((visibility) => isSelected(selector, { ...repository, visibility })));
  return answers.size > 1 ? "visibility" : answers.has(true);
}
