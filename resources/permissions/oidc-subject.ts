import { z } from "zod";
import { field } from "../../provider/fields";
import { settingKind } from "../../provider/builders/setting";

const claimKeys = z
  .array(z.string().regex(/^\w+$/, "must have only letters, digits and _"))
  .refine((keys) => new Set(keys).size === keys.length, "must not name a claim twice");

const template = {
  includeClaimKeys: field(
    claimKeys.optional(),
    'The claims that make up the subject, in order: `["repo", "context"]`.',
  ),
  useImmutableSubject: field(
    z.boolean().optional(),
    "Identify a repository by its immutable id, which another repository cannot reuse.",
  ),
};

const common = {
  name: "OidcSubject",
  description:
    "The template for the subject of the OIDC tokens that workflows get in {owner}.\n\nChange the trust policies of " +
    "your cloud accounts first: they match on the subject.",
  path: "actions/oidc/customization/sub",
  carried: ["useDefault", ...Object.keys(template)],
  editions: { useImmutableSubject: "cloud" as const },
};

export const orgOidcSubject = settingKind("org", { ...common, inputs: template });

export const repoOidcSubject = settingKind("repository", {
  ...common,
  permission: "actions",
  inputs: {
    useDefault: field(
      z.boolean().optional(),
      "Use GitHub's default template. If false, `includeClaimKeys` applies or, if that is not set, the organization's template.",
    ),
    ...template,
  },
  conditions: [{ fields: ["includeClaimKeys"], on: "useDefault", is: [false] }],
  inherits: { derive: () => ({ useDefault: true }) },
});
