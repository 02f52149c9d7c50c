import { takeInventory } from "../../../provider/inventory";
import { kindNamed } from "../../../resources";
import type { SandboxOptions } from "../../../sandbox";
import { directMembersOf } from "../../../sandbox/model/teams";
import { openSandbox, sessionOn } from "../../support/sandbox";
import { Stack } from "../../support/stack";

export const TEAMS = "/orgs/acme/teams";

/** `wren` and `lark` are members, and `finch` is an outsider. */
export async function scene(options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const people = [
    sandbox.addMember("wren"),
    sandbox.addMember("lark"),
    sandbox.addUser("finch", { installApp: false }),
  ];
  const loginOf = (id: string) => people.find((user) => user.id === Number(id))?.login ?? "another";
  return {
    sandbox,
    stack: new Stack(sandbox),
    tokenOf: (login: string) => ({ CHARTER_TOKEN: sandbox.addToken({ token: `of-${login}`, sort: "classic", login }) }),
    /** The direct roles as the server stores them, which no route shows. */
    rolesIn: (slug: string) =>
      Object.fromEntries(
        Object.entries(directMembersOf(sandbox.world, sandbox.team(slug))).map(([id, role]) => [loginOf(id), role]),
      ),
    inventory: (kind: string, env = {}) =>
      takeInventory(
        sessionOn(sandbox, { env }),
        { org: "acme", kinds: [kindNamed(kind)], repositories: [] },
        { detailed: true },
      ),
  };
}
