import { z } from "zod";
import { unless } from "../../api/errors";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import { codeSecurityAttachment } from "../code-security/attachment";
import { mergeTexts } from "./repository-inputs";
import { observe, type Live } from "./repository-values";

const policiesReply = z.object({
  web_commit_signoff_required: z.boolean().nullish(),
  members_can_fork_private_repositories: z.boolean().nullish(),
  has_repository_projects: z.boolean().nullish(),
});

/** The names of the repositories that have a code security configuration. */
export function configuredNames(context: Context): Promise<Set<string | number>> {
  return context.once(`configured repositories of ${context.org}`, async () => {
    const attachments = (await codeSecurityAttachment.list?.(context, {}, false)) ?? [];
    return new Set(attachments.flatMap(({ values }) => values.repositories ?? []));
  });
}

export async function listRepositories(context: Context, detailed: boolean): Promise<Live[]> {
  const all = await context.repositories.all();
  const listed = await Promise.all(all.map((repository) => observe(repository, () => detailed, context)));
  if (!detailed) return listed;
  const [policies, configured] = await Promise.all([
    unless([403, 404], context.api.get(path`/orgs/${context.org}`, policiesReply)),
    unless([403, 404], configuredNames(context)),
  ]);
  return listed.map((live) => {
    const { values } = live;
    const inherited = [
      policies?.web_commit_signoff_required === true && "webCommitSignoffRequired",
      policies?.has_repository_projects === false && "hasProjects",
      (policies?.members_can_fork_private_repositories === false || values.visibility === "public") && "allowForking",
      configured?.has(values.name ?? "") === true && ["securityAndAnalysis", "vulnerabilityAlerts", "securityUpdates"],
      // These mean nothing while they are empty, or while their merge method is off.
      ...(["description", "homepage"] as const).filter((text) => values[text] === ""),
      ...mergeTexts.map(({ method, title, message }) => values[method] !== true && [title, message]),
    ];
    return { ...live, inherited: inherited.flatMap((names) => names || []) };
  });
}
