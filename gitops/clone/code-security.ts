import { z } from "zod";
import { accounts, getOrg } from "../../sandbox/kit";
import { codeSecurity, type Attachment, type Configuration } from "../../sandbox/routes/code-security/security-store";
import { stamps, type Owner, type Part, type Source } from "./source";

const BELOW = "/code-security/configurations";

const reviewer = z.object({
  reviewer_id: z.number(),
  reviewer_type: z.enum(["TEAM", "ROLE"]),
  mode: z.enum(["ALWAYS", "EXEMPT"]).default("ALWAYS"),
});
const configurationReply = z.looseObject({
  id: z.number(),
  target_type: z.enum(["global", "organization", "enterprise"]).optional(),
  secret_scanning_delegated_bypass_options: z
    .object({ reviewers: z.array(reviewer) })
    .optional()
    .catch(undefined),
  ...stamps,
});
const defaultReply = z.object({ default_for_new_repos: z.string(), configuration: z.object({ id: z.number() }) });
const memberReply = z.object({ status: z.string(), repository: z.object({ id: z.number() }) });

/** The background work of the server does not go on in the copy, so it counts as done. */
const STATUSES: Record<string, Attachment["status"]> = {
  attaching: "attached",
  updating: "attached",
  attached: "attached",
  enforced: "enforced",
  enterprise_enforced: "enterprise_enforced",
  failed: "failed",
};

function configurationOf(reply: z.output<typeof configurationReply>, owner: Owner, source: Source): Configuration {
  const isOrg = owner.path.startsWith("/orgs/");
  const { id, target_type = isOrg ? "organization" : "enterprise", created_at, updated_at, ...settings } = reply;
  const enterpriseId = isOrg ? getOrg(source.world, owner.id).enterpriseId : owner.id;
  const ownerId = { global: null, organization: owner.id, enterprise: enterpriseId }[target_type];
  // No reply has the two paid products, but their summary tells them.
  for (const product of ["code_security", "secret_protection"]) {
    settings[product] = ["enabled", product].includes(String(settings.advanced_security)) ? "enabled" : "disabled";
  }
  return {
    id,
    target_type,
    ownerId,
    settings: { ...settings, url: undefined, html_url: undefined },
    created_at,
    updated_at,
  };
}

/** For an organization or an enterprise. */
export const codeSecurityPart: Part = {
  label: "code security configurations",
  paths: [BELOW],
  async copy(source, owner) {
    const at = owner.path + BELOW;
    const data = source.world.state(codeSecurity);
    const listed = await source.list(at, configurationReply);
    const known = new Set(data.configurations.map(({ id }) => id));
    data.configurations.push(
      ...listed.flatMap((each) => (known.has(each.id) ? [] : configurationOf(each, owner, source))),
    );

    const defaults = (data.defaults[owner.id] ??= {});
    for (const { default_for_new_repos: reach, configuration } of await source.list(`${at}/defaults`, defaultReply)) {
      for (const visibility of ["public", "private_and_internal"] as const) {
        if (reach === "all" || reach === visibility) defaults[visibility] = configuration.id;
      }
    }

    const copyMembers = async ({ id: configurationId }: { id: number }): Promise<void> => {
      for (const member of await source.list(`${at}/${configurationId}/repositories`, memberReply)) {
        const [status, { id }] = [STATUSES[member.status], member.repository];
        if (status && id in source.world.state(accounts).repositories)
          data.attachments[id] = { configurationId, status };
      }
    };
    await Promise.all(listed.map(copyMembers));
  },
};
