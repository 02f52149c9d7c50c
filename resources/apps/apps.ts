import { z } from "zod";
import { unless } from "../../api/errors";
import { path } from "../../api/path";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Referent, Referred } from "../../provider/referent";

export const appRef = z.union([z.string().regex(/^\w[\w-]{0,99}$/), z.int().positive()], "must be an App's slug or id");

const installationReply = z.object({
  id: z.number(),
  app_id: z.number(),
  app_slug: z.string(),
  repository_selection: z.string().optional(),
  permissions: z.record(z.string(), z.string()).optional(),
  suspended_at: z.string().nullish(),
});
export type Installation = z.output<typeof installationReply>;

/** The Apps that are installed on the organization. Listing them takes `organization_administration: read`. */
export const installations = defineCollection(installationReply, ({ org }) => ({
  path: path`/orgs/${org}/installations`,
  key: "installations",
  keyOf: (installation) => String(installation.app_id),
  aliasOf: (installation) => installation.app_slug.toLowerCase(),
}));

const appReply = z.object({ id: z.number(), slug: z.string() }).transform(({ id, slug }) => ({ id, name: slug }));

/** GitHub Actions reports most checks, and is installed nowhere. Its id differs between servers. */
const ACTIONS = "github-actions";

function publicApp(slug: string, context: Context): Promise<Referred | undefined> {
  return context.once(`app ${slug}`, () => unless([403, 404], context.api.get(path`/apps/${slug}`, appReply)));
}

async function installedApps(context: Context): Promise<Referred[]> {
  const read = (): Promise<Installation[] | undefined> => unless([403, 404], installations(context).all());
  const installed = (await context.once(`apps of ${context.org.toLowerCase()}`, read)) ?? [];
  return installed.map(({ app_id, app_slug }) => ({ id: app_id, name: app_slug }));
}

/** No route reads an App by its id, so an id is taken on trust, and stands for its own name where that is not known. */
export const apps: Referent = {
  noun: "app",
  namesake: "refused",
  hint: "Check the slug. A private App is found only if it is installed, and the credential can list installations.",
  async find(ref, context) {
    const installed = await installedApps(context);
    if (typeof ref === "string") {
      const slug = ref.toLowerCase();
      return installed.find(({ name }) => name.toLowerCase() === slug) ?? publicApp(slug, context);
    }
    const known = installed.find(({ id }) => id === ref) ?? (await publicApp(ACTIONS, context));
    return known?.id === ref ? known : { id: ref, name: String(ref) };
  },
};
