import { path } from "../../api/path";
import type { CloneRead } from "../../provider/clone";

/** The audit checks these. */
export const cloneReads: CloneRead[] = [
  {
    label: "security advisories",
    scope: "org",
    access: { permissions: [], edition: "cloud" },
    read: ({ api, org }) => api.pages(path`/orgs/${org}/security-advisories`),
  },
];
