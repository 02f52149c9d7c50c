import { defineOperation } from "../../../provider/call";

export const revokeInstallationToken = defineOperation({
  name: "revokeInstallationToken",
  description:
    "Revokes the installation token that this call is made with.\n\nTo revoke one that you hold, give it as the " +
    "`token` setting. With GitHub App credentials it revokes only the token of this process, which gets a new one as needed.",
  scope: "org",
  access: { permissions: [], takes: ["installation"] },
  method: "DELETE",
  // A repeat would be refused as a bad credential, and so hide that the first try worked.
  repeatable: false,
  destructive: true,
  path: () => "/installation/token",
});
