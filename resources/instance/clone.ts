import type { CloneRead } from "../../provider/clone";
import { CONSOLE } from "./console";
import { manageSshKey } from "./ssh-key";

export const cloneReads: CloneRead[] = [
  // A write of a key is answered by every node.
  { kinds: [manageSshKey], read: ({ api }) => api.request("GET", "/manage/v1/config/nodes", undefined, CONSOLE) },
  // The audit of an organization checks the license of its server.
  {
    label: "the license",
    scope: "org",
    access: { permissions: [], edition: "server" },
    read: ({ api }) => api.request("GET", "/enterprise/settings/license"),
  },
];
