import { printable } from "../../api/text";
import type { AuditSource } from "../../provider/audit";
import { installations } from "./apps";

/** An App that is installed on the organization. */
export interface InstallationFields {
  /** The App's slug. */
  name: string;
  /** `read`, `write` or `admin`, by the API's name of the permission. */
  permissions?: Record<string, string>;
  allRepositories: boolean;
  suspended: boolean;
}

export const installationSource: AuditSource<InstallationFields> = {
  access: { permissions: ["organization_administration"], scope: "read:org" },
  notCopied: true,
  async read(view) {
    const installed = await installations(view.context()).all();
    return installed.map(({ app_slug: name, permissions, repository_selection, suspended_at }) => ({
      org: view.org,
      label: printable(`Installation "${name}"`),
      fields: {
        name,
        permissions,
        allRepositories: repository_selection !== "selected",
        suspended: suspended_at != null,
      },
    }));
  },
};
