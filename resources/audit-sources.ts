import { advisorySource } from "./advisories/audit";
import { repositorySource } from "./code-security/audit";
import { licenseSource } from "./instance/audit";

/** What rules can check besides the kinds, by the name that a rule gives in `kinds`. */
export const auditSources = { Advisory: advisorySource, License: licenseSource, Repository: repositorySource };
