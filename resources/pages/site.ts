import { z } from "zod";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import type { InputsOf, Observed } from "../../provider/kind";
import { branchName } from "../contents/branches";

const domain = z
  .string()
  .max(253)
  .regex(/^$|^([\w-]+\.)+[a-z\d-]+$/i, "must be a domain such as docs.example.com, without https:// or a path");

export const inputs = {
  buildType: field(
    z.enum(["legacy", "workflow"]).optional(),
    "`workflow` leaves publishing to an Actions workflow. `legacy` publishes `source`, and is implied by it.",
  ),
  source: field(
    z
      .strictObject({
        branch: field(branchName, "The branch. It must exist."),
        path: field(z.enum(["/", "/docs"]).optional(), "The folder. A new site uses `/` when this is left out."),
      })
      .optional(),
    "What is published.",
  ),
  cname: field(domain.optional(), "The custom domain. An empty one removes it. Not on GitHub Enterprise Server.", {
    caseless: true,
  }),
  httpsEnforced: field(
    z.boolean().optional(),
    "Redirect HTTP to HTTPS. A change of domain turns it off, unless it is declared.",
  ),
  public: field(
    z.boolean().optional(),
    "`false` shows the site only to those who can read the repository. It needs a private or internal repository on Enterprise Cloud.",
  ),
};
export type Inputs = InputsOf<typeof inputs>;

export const siteReply = z.object({
  html_url: z.string().optional(),
  build_type: z.enum(["legacy", "workflow"]).nullish(),
  source: z.object({ branch: z.string(), path: z.enum(["/", "/docs"]).optional().catch(undefined) }).nullish(),
  cname: z.string().nullish(),
  https_enforced: z.boolean().optional(),
  public: z.boolean().optional(),
  protected_domain_state: z.string().nullish(),
  https_certificate: z.object({ state: z.string() }).nullish(),
});
export type Site = z.output<typeof siteReply>;

export const sitePath = ({ repository }: Context): string => `${repository.path}/pages`;

export function readSite(context: Context): Promise<Site> {
  return context.api.get(sitePath(context), siteReply);
}

/** A 404 is also the answer to a credential that may not see the site, so the repository must agree that it has none. */
export async function findSite(context: Context): Promise<Site | undefined> {
  const { api, repository } = context;
  const site = await api.find(sitePath(context), siteReply);
  if (site) return site;
  const { has_pages } = await api.get(repository.path, z.object({ has_pages: z.boolean().optional() }));
  return has_pages ? readSite(context) : undefined;
}

export function valuesOf(site: Site): Observed<Inputs>["values"] {
  const buildType = site.build_type ?? "legacy";
  return {
    buildType,
    // A site that a workflow builds reports a source too, which means nothing.
    source: buildType === "legacy" ? site.source : null,
    cname: site.cname ?? "",
    httpsEnforced: site.https_enforced,
    public: site.public,
  };
}
