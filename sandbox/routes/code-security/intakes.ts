import { z } from "zod";
import { type Context, STAMPS, intake, repositoryById } from "../../kit";
import { type Attachment, type Configuration, codeSecurity, ownerId } from "./security-store";

const reviewer = z.object({
  reviewer_id: z.number(),
  reviewer_type: z.enum(["TEAM", "ROLE"]),
  mode: z.enum(["ALWAYS", "EXEMPT"]).default("ALWAYS"),
});
const recorded = z.looseObject({
  id: z.number(),
  target_type: z.enum(["global", "organization", "enterprise"]).optional(),
  secret_scanning_delegated_bypass_options: z
    .object({ reviewers: z.array(reviewer) })
    .optional()
    .catch(undefined),
  ...STAMPS,
});

function configurationFrom(ctx: Context, reply: z.output<typeof recorded>): Configuration {
  const { enterprise } = ctx.parents;
  const { id, target_type = enterprise ? "enterprise" : "organization", created_at, updated_at, ...settings } = reply;
  const owners = { global: null, organization: ownerId(ctx), enterprise: enterprise?.id ?? ctx.org.enterpriseId };
  // No reply has the two paid products, but they follow from advanced_security.
  for (const product of ["code_security", "secret_protection"]) {
    settings[product] = ["enabled", product].includes(String(settings.advanced_security)) ? "enabled" : "disabled";
  }
  return {
    id,
    target_type,
    ownerId: owners[target_type],
    settings: { ...settings, url: undefined, html_url: undefined },
    created_at,
    updated_at,
  };
}

export const configurationsIntake = intake(z.array(recorded), (ctx, listed) => {
  const { configurations } = ctx.state(codeSecurity);
  // The built-in ones, and those of an enterprise, are in the list of each organization.
  const unknown = listed.filter(({ id }) => !configurations.some((known) => known.id === id));
  configurations.push(...unknown.map((each) => configurationFrom(ctx, each)));
});

export const defaultsIntake = intake(
  z.array(z.object({ default_for_new_repos: z.string(), configuration: z.object({ id: z.number() }) })),
  (ctx, listed) => {
    const defaults = (ctx.state(codeSecurity).defaults[ownerId(ctx)] ??= {});
    for (const { default_for_new_repos, configuration } of listed) {
      for (const visibility of ["public", "private_and_internal"] as const) {
        if (["all", visibility].includes(default_for_new_repos)) defaults[visibility] = configuration.id;
      }
    }
  },
  { detail: true },
);

/** The server's background work does not go on in a copy, so it counts as done. */
const STATUSES: Record<string, Attachment["status"]> = {
  attaching: "attached",
  updating: "attached",
  attached: "attached",
  enforced: "enforced",
  enterprise_enforced: "enterprise_enforced",
  failed: "failed",
};

export const attachmentsIntake = intake(
  z.array(z.object({ status: z.string(), repository: z.object({ id: z.number() }) })),
  (ctx, listed) => {
    const configurationId = ctx.id("configuration_id");
    for (const { repository, status: reported } of listed) {
      const status = STATUSES[reported];
      if (!status || !repositoryById(ctx, repository.id)) continue;
      ctx.state(codeSecurity).attachments[repository.id] = { configurationId, status };
    }
  },
);
