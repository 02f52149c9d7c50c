import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import type { AuditSource, SourceObject } from "../../provider/audit";
import { hasUnknown } from "../../provider/compare";
import type { OrgView, ViewedRepository } from "../../provider/view";
import { isChanged, isJudged } from "../../provider/view/planned-values";
import { nameOf } from "../../provider/view/repositories";
import { orgProperty } from "../properties/org-property";
import { repoProperties } from "../properties/repo-properties";
import { repository as repositoryKind } from "../repositories/repository";
import { orgRuleset, repoRuleset } from "../rulesets/rulesets";
import { branchProtection } from "./branch-protection";
import { defaultBranchOf, layersOf, orgLayers, type Layers } from "./layers";
import { combined, lacking, SAFEGUARDS, type Safeguards } from "./safeguards";

/** The default branch of a repository, with what classic protection and all active rulesets together give it. */
export interface DefaultBranchFields extends Safeguards {
  name: string;
  /** Of its repository. */
  archived: boolean;
  /** Admins can bypass none of its safeguards. */
  bindsAdmins: boolean;
}

const HIDDEN_ACTORS = "Who may bypass a ruleset is shown only to a credential that may edit it.";

/** A safeguard that is there stays there, whatever else could not be read. */
function safeguardIn({ layers, doubts }: Layers, name: keyof Safeguards): boolean | number {
  const value = combined(layers)[name];
  if (value !== true && doubts.length > 0) throw new CharterError(doubts.join(" "));
  return value;
}

function adminsAreBound({ layers, doubts }: Layers): boolean {
  if (doubts.length > 0) throw new CharterError(doubts.join(" "));
  const isBoundBy = (some: Layers["layers"]): boolean => lacking(combined(some), combined(layers)).length === 0;
  if (isBoundBy(layers.filter(({ bindsAdmins }) => bindsAdmins === true))) return true;
  if (!isBoundBy(layers.filter(({ bindsAdmins }) => bindsAdmins !== false))) return false;
  throw new CharterError(HIDDEN_ACTORS);
}

function objectOf(view: OrgView, repository: ViewedRepository): SourceObject<DefaultBranchFields> {
  const name = defaultBranchOf(repository);
  let read: Promise<Layers> | undefined;
  const layers = (): Promise<Layers> => (read ??= layersOf(view, repository));
  const safeguards = SAFEGUARDS.map((each) => [each, async () => safeguardIn(await layers(), each)] as const);
  return {
    org: view.org,
    label: printable(`DefaultBranch${hasUnknown(name) ? "" : ` "${name}"`} in ${nameOf(repository)}`),
    id: repository.live?.id,
    repository: repository.name,
    fields: { name, archived: repository.archived },
    lookups: { ...Object.fromEntries(safeguards), bindsAdmins: async () => adminsAreBound(await layers()) },
  };
}

/** The facts of an undeclared repository that a change of the organization's rulesets or properties may weaken. */
async function weakened(view: OrgView, repository: ViewedRepository): Promise<string[]> {
  const earlier = await view.before();
  const [before, after] = await Promise.all([orgLayers(earlier, repository), orgLayers(view, repository)]);
  const binding = (layers: Layers["layers"]): Safeguards => combined(layers.filter(({ bindsAdmins }) => bindsAdmins));
  const lost: string[] = lacking(combined(after), combined(before));
  const exempt = (layers: Layers["layers"]): string[] => lacking(binding(layers), combined(layers));
  const wereExempt = exempt(before);
  return exempt(after).some((name) => !wereExempt.includes(name)) ? [...lost, "bindsAdmins"] : lost;
}

const IN_REPOSITORY = [branchProtection, repoRuleset, repoProperties];
const IN_ORGANIZATION = [orgRuleset, orgProperty];

export const defaultBranchSource: AuditSource<DefaultBranchFields> = {
  access: branchProtection.access({}),
  scope: "repository",
  follows: [repositoryKind, ...IN_REPOSITORY, ...IN_ORGANIZATION],
  notCopied: true,
  read: (view, repositories) => Promise.resolve(repositories.map((repository) => objectOf(view, repository))),
  async planned(view) {
    const reachesAll = IN_ORGANIZATION.some((kind) => view.planned(kind).some(isChanged));
    if (!reachesAll && ![repositoryKind, ...IN_REPOSITORY].some((kind) => view.judged(kind).length > 0)) return [];
    const { all } = await (reachesAll ? view.repositories() : view.plannedRepositories());
    const objects = all.map(async (repository) => {
      const isDeclared =
        isJudged(repository.declared) || IN_REPOSITORY.some((kind) => view.judged(kind, repository).length > 0);
      if (isDeclared) return [objectOf(view, repository)];
      const onlyFor = reachesAll && !repository.archived ? await weakened(view, repository) : [];
      return onlyFor.length > 0 ? [{ ...objectOf(view, repository), onlyFor }] : [];
    });
    return (await Promise.all(objects)).flat();
  },
};
