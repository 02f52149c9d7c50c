import type { Sandbox } from "../../../sandbox";
import { outside, served } from "../../support/sandbox";
import type { Props } from "../../support/stack";

export const ORG_ROLES = "/orgs/acme/organization-roles";
export const REPO_ROLES = "/orgs/acme/custom-repository-roles";

export async function orgRoleId(sandbox: Sandbox, name: string): Promise<number | undefined> {
  return (await served(sandbox, ORG_ROLES)).roles.find((role: Props) => role.name === name)?.id;
}

/** `holder` is such as `teams/billing` or `users/wren`. */
export async function assign(sandbox: Sandbox, role: string, holder: string) {
  await outside(sandbox, "PUT", `${ORG_ROLES}/${holder}/${await orgRoleId(sandbox, role)}`);
}

/** Those who were given the role themselves. */
export async function holdersOf(sandbox: Sandbox, role: string) {
  const id = await orgRoleId(sandbox, role);
  const names = async (sort: string): Promise<string[]> =>
    (await served(sandbox, `${ORG_ROLES}/${id}/${sort}`))
      .filter(({ assignment }: Props) => assignment !== "indirect")
      .map(({ slug, login }: Props) => slug ?? login);
  return { teams: await names("teams"), users: await names("users") };
}
