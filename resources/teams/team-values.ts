import { z } from "zod";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import type { InputsOf, Observed } from "../../provider/kind";
import { reviewDelegation } from "./review-delegation";
import { teamRef, teams, type Team } from "./teams";

const name = z
  .string()
  .regex(/^\P{C}{1,255}$/u, "must be one line of up to 255 characters")
  .regex(/[\p{L}\p{N}]/u, "must have a letter or a digit")
  .refine((text) => text === text.trim(), "must not start or end with a space");

export const inputs = {
  name: field(name, "The name. A change renames the team, and its slug follows.", { identity: "renamable" }),
  description: field(z.string().optional(), "A short description."),
  privacy: field(
    z.enum(["closed", "secret"]).optional(),
    "Every member of the organization sees a `closed` team. Only owners and its own members see a `secret` one, which " +
      "cannot be nested. A new team is `closed` when this is left out.",
  ),
  notificationSetting: field(
    z.enum(["notifications_enabled", "notifications_disabled"]).optional(),
    "Whether its members are notified when the team is mentioned.",
  ),
  parent: field(
    teamRef.optional(),
    "The team above it, whose access its members get: a name, slug or id. Taking this out of the program detaches the team.",
    { caseless: true, refersTo: teams },
  ),
  reviewDelegation: field(
    reviewDelegation.optional(),
    "Assigns some of its members when the team's review is requested. It needs GraphQL, and the Team plan or higher.",
  ),
  permission: field(
    z.enum(["pull", "push", "admin"]).optional(),
    "Its role on a repository that is added without one. GitHub is closing this down.",
  ),
  ldapDn: field(z.string().min(1).optional(), "The LDAP group that its members follow, on GitHub Enterprise Server."),
};
export type Inputs = InputsOf<typeof inputs>;

export const outputs = {
  slug: z.string().describe("The name in URLs and mentions. Empty if `name` is a secret."),
  nodeId: z.string().describe("The id in GraphQL."),
};

export function setOutputs(team: Team, context: Context): void {
  context.outputs.slug = context.isSecret("name") ? "" : team.slug;
  context.outputs.nodeId = team.node_id ?? "";
}

export type Live = Observed<Inputs, undefined>;

export async function valuesOf(team: Team, context: Context): Promise<Live["values"]> {
  const above = team.parent ? [{ id: team.parent.id, name: team.parent.slug }] : [];
  const [parent = null] = await context.refs(teams).spell(above);
  return {
    name: team.name,
    description: team.description ?? "",
    privacy: team.privacy as Inputs["privacy"],
    notificationSetting: team.notification_setting as Inputs["notificationSetting"],
    parent,
    permission: team.permission as Inputs["permission"],
    ldapDn: team.ldap_dn ?? null,
  };
}
