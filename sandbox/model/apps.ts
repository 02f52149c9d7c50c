import type { Context } from "../core/context";
import { type World, slice } from "../core/state";
import { ADMIN, sameName, userNamed } from "./accounts";
import { type Json, formatGrant, formatUser, nodeId } from "./format";
import { APP, type Installation, credentials } from "./tokens";

export interface App {
  id: number;
  slug: string;
}

/** An installation of any App. Only the sandbox's own App has credentials. */
export interface AppInstallation extends Installation {
  /** Absent for the sandbox's own App. */
  app?: App;
  /** In a copy, it has selected repositories that were not read. */
  unread?: boolean;
}

interface Apps {
  /** The Apps that anyone can look up by slug. */
  published: App[];
  installations: AppInstallation[];
  /** The ids of organizations whose installations were copied. The sandbox's own App is not listed among those. */
  copied: number[];
}

export const apps = slice<Apps>(
  "apps",
  () => ({ published: [], installations: [], copied: [] }),
  (data) => data.published.push({ id: 15368, slug: "github-actions" }, { id: APP.id, slug: APP.slug }),
);

export function appOf({ app }: AppInstallation): App {
  return app ?? { id: APP.id, slug: APP.slug };
}

export function allInstallations(world: World): AppInstallation[] {
  const { installations, copied } = world.state(apps);
  return [...world.state(credentials).installations.filter(({ orgId }) => !copied.includes(orgId)), ...installations];
}

export function installationsIn(world: World, orgId: number): AppInstallation[] {
  return allInstallations(world).filter((each) => each.orgId === orgId);
}

/** Installs a private App, on all repositories unless some are given. */
export function installApp(world: World, orgId: number, slug: string, repositoryIds?: number[]): AppInstallation {
  if (installationsIn(world, orgId).some((each) => sameName(appOf(each).slug, slug))) {
    throw new Error(`The App "${slug}" is installed already.`);
  }
  const { published, installations } = world.state(apps);
  const known = [...published, ...installations.map(appOf)].find((each) => sameName(each.slug, slug));
  const installation = { id: world.nextId(), orgId, repositoryIds, app: known ?? { id: world.nextId(), slug } };
  installations.push(installation);
  return installation;
}

export function formatApp(ctx: Context, { id, slug }: App): Json {
  const owner = userNamed(ctx, ADMIN);
  const page = ctx.webUrl(`/apps/${slug}`);
  return {
    id,
    slug,
    node_id: nodeId("Integration", id),
    name: slug,
    description: "",
    owner: formatUser(ctx, owner),
    external_url: page,
    html_url: page,
    permissions: formatGrant({}).permissions,
    events: [],
    created_at: owner.created_at,
    updated_at: owner.updated_at,
  };
}
