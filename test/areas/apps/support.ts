import type { Sandbox } from "../../../sandbox";
import { served } from "../../support/sandbox";

export async function selectionPath(sandbox: Sandbox, slug: string) {
  const { installations } = await served(sandbox, "/orgs/acme/installations");
  return `/user/installations/${installations.find((each: any) => each.app_slug === slug).id}/repositories`;
}

export async function reachedBy(sandbox: Sandbox, slug: string): Promise<string[]> {
  const { repositories } = await served(sandbox, await selectionPath(sandbox, slug));
  return repositories.map((each: any) => each.name).sort();
}
