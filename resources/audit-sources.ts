import { advisorySource } from "./advisories/audit";
import { installationSource } from "./apps/audit";
import { repositorySource } from "./code-security/audit";
import { licenseSource } from "./instance/audit";
import { memberSource } from "./members/audit";
import { orgSecuritySource } from "./organization/audit";
import { defaultBranchSource } from "./protection/audit";
import { repoDetailsSource } from "./repositories/audit";

/** What rules can check besides the kinds, by the name that a rule gives in `kinds`. */
export const auditSources = {
  Advisory: advisorySource,
  DefaultBranch: defaultBranchSource,
  Installation: installationSource,
  License: licenseSource,
  Member: memberSource,
  OrgSecurity: orgSecuritySource,
  RepoDetails: repoDetailsSource,
  Repository: repositorySource,
};
