import { printable } from "../../api/text";
import type { Access } from "../../provider/access";
import { narrowedTo, type AuditSource, type SourceObject } from "../../provider/audit";
import { hasUnknown, UNKNOWN } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { notApplicable } from "../../provider/refusal";
import type { OrgView, ViewedRepository } from "../../provider/view";
import { isJudged } from "../../provider/view/planned-values";
import { nameOf } from "../../provider/view/repositories";
import { adminsOf, outsideCollaboratorsOf, type OutsideCollaborator } from "../access/audit";
import { administeredThroughChanges } from "../access/planned-teams";
import { repoAccess } from "../access/repo-access";
import { repoCodeScanning } from "../code-security/code-scanning";
import { codeOwnersErrors, hasCodeOwners, hasSecurityPolicy, type CodeOwnersError } from "./community-files";
import { repository as repositoryKind } from "./repository";
import type { Inputs } from "./repository-inputs";
import * as state from "./security-state";

/** What is in effect in a repository. Most of it costs a request for each. */
export interface RepoDetailsFields {
  name: string;
  visibility: string;
  archived: boolean;
  /** The logins of those who are granted `admin`, directly or through a team. */
  admins: string[];
  outsideCollaborators: OutsideCollaborator[];
  deleteBranchOnMerge: boolean;
  vulnerabilityAlerts: boolean;
  secretScanning: boolean;
  /** Default setup is on, or a workflow has uploaded results. */
  codeScanning: boolean;
  /** Dependabot alerts are on, or the graph knows a manifest. */
  dependencyGraph: boolean;
  immutableReleases: boolean;
  hasCodeOwners: boolean;
  codeOwnersErrors: CodeOwnersError[];
  hasSecurityPolicy: boolean;
}
type Lookups = NonNullable<SourceObject<RepoDetailsFields>["lookups"]>;

const ADMINISTRATION = repositoryKind.access({});
const CONTENTS: Access = { permissions: ["contents"], scope: "repo" };
const ANALYSES: Access = { permissions: ["security_events"], scope: "repo" };

const LEFT_TO_AUDIT =
  "A plan cannot foresee it where the program does not declare it. `charter audit --repos` checks it.";

function lookupsFor(view: OrgView, repository: ViewedRepository): Lookups {
  const { live } = repository;
  // A file or a code security configuration of the same plan may change these, so the present would judge it wrongly.
  const present =
    <Value>(access: Access, read: (context: Context) => Promise<Value>) =>
    (): Promise<Value> =>
      live && !view.hasPlan ? view.attempt(access, live, read) : Promise.reject(notApplicable(LEFT_TO_AUDIT));
  const hasAnalyses = present(ANALYSES, async (context) => {
    await state.requireScanningOnPlan(context);
    // Without Code Security there can be no results either.
    return !view.obstacleTo(repoCodeScanning, repository) && state.hasAnalyses(context);
  });
  return {
    admins: () => adminsOf(view, repository),
    outsideCollaborators: () => outsideCollaboratorsOf(view, repository),
    deleteBranchOnMerge: async () =>
      live !== undefined &&
      view.attempt(ADMINISTRATION, live, (context) => state.settingOf(context, "deleteBranchOnMerge")),
    vulnerabilityAlerts: present(ADMINISTRATION, (context) => state.settingOf(context, "vulnerabilityAlerts")),
    secretScanning: present(ADMINISTRATION, state.hasSecretScanning),
    async codeScanning() {
      const isDeclared = view.planned(repoCodeScanning, repository).some(({ inputs }) => inputs?.state !== undefined);
      if (view.hasPlan && !isDeclared) throw notApplicable(LEFT_TO_AUDIT);
      const [setup] = await view.objects(repoCodeScanning, repository);
      if (hasUnknown(setup?.fields.state)) return UNKNOWN as never;
      // Results that are there now may be those of the default setup that the plan turns off.
      if (view.hasPlan && setup?.observed?.values.state === "configured") return setup.fields.state === "configured";
      return setup?.fields.state === "configured" || hasAnalyses();
    },
    dependencyGraph: present(CONTENTS, state.hasDependencyGraph),
    immutableReleases: present(ADMINISTRATION, state.hasImmutableReleases),
    hasCodeOwners: present(CONTENTS, hasCodeOwners),
    codeOwnersErrors: present(CONTENTS, codeOwnersErrors),
    hasSecurityPolicy: present(CONTENTS, hasSecurityPolicy),
  };
}

function objectOf(view: OrgView, repository: ViewedRepository): SourceObject<RepoDetailsFields> {
  const { name, visibility, archived, declared } = repository;
  const { deleteBranchOnMerge, vulnerabilityAlerts, securityAndAnalysis } = (declared?.inputs ?? {}) as Partial<Inputs>;
  const scanning: unknown =
    (securityAndAnalysis as unknown) === UNKNOWN ? UNKNOWN : securityAndAnalysis?.secretScanning;
  const secretScanning = (scanning === undefined || scanning === UNKNOWN ? scanning : scanning === "enabled") as
    boolean | undefined;
  return {
    org: view.org,
    label: printable(`Repository "${nameOf(repository)}"`),
    id: repository.live?.id,
    repository: name,
    fields: { name, visibility, archived, deleteBranchOnMerge, vulnerabilityAlerts, secretScanning },
    lookups: lookupsFor(view, repository),
  };
}

/** The facts that a resource inside the repository has a say in. */
const DECIDES = [
  { kind: repoAccess, facts: ["admins", "outsideCollaborators"] },
  { kind: repoCodeScanning, facts: ["codeScanning"] },
];
const FOLLOWS = [repositoryKind, ...DECIDES.map(({ kind }) => kind)];

export const repoDetailsSource: AuditSource<RepoDetailsFields> = {
  access: ADMINISTRATION,
  scope: "repository",
  follows: FOLLOWS,
  notCopied: true,
  read: (view, repositories) => Promise.resolve(repositories.map((repository) => objectOf(view, repository))),
  async planned(view) {
    const throughTeams = await administeredThroughChanges(view);
    if (throughTeams.length === 0 && !FOLLOWS.some((kind) => view.judged(kind).length > 0)) return [];
    return (await view.plannedRepositories(throughTeams)).all.flatMap((repository) => {
      const object = objectOf(view, repository);
      if (isJudged(repository.declared)) return object;
      const onlyFor = DECIDES.flatMap(({ kind, facts }) => (view.judged(kind, repository).length > 0 ? facts : []));
      if (throughTeams.includes(repository.live?.id ?? NaN)) onlyFor.push("admins");
      return onlyFor.length > 0 ? narrowedTo(onlyFor, object) : [];
    });
  },
};
