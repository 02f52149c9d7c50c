import { defineDataSource, record } from "../../../provider/call";
import { count, flag, text } from "../../records";
import { facts, privileges, profile } from "../fields";

/** A result takes whatever the server has, which may be more than a program can declare. */
function typesOf<Shape extends Record<string, unknown>, Type>(shape: Shape, type: Type): Record<keyof Shape, Type> {
  return Object.fromEntries(Object.keys(shape).map((name) => [name, type])) as Record<keyof Shape, Type>;
}

const { hasOrganizationProjects, hasRepositoryProjects, ...texts } = profile;
const { billingEmail, defaultRepositoryPermission, secretScanningPushProtectionCustomLink, ...flags } = privileges;

export const getOrganization = defineDataSource({
  name: "getOrganization",
  description:
    "An organization's profile and, for an owner's credential, its plan and its members' privileges. " +
    "The billing address is left out.",
  scope: "org",
  access: { permissions: [] },
  result: record(
    "OrganizationProfile",
    { id: count, login: text },
    {
      nodeId: text,
      htmlUrl: text,
      avatarUrl: text,
      createdAt: text,
      archivedAt: text,
      publicRepos: count,
      ownedPrivateRepos: count,
      plan: record("OrganizationPlan", { name: text }, { seats: count, filledSeats: count }),
      ...typesOf({ ...texts, defaultRepositoryPermission, secretScanningPushProtectionCustomLink }, text),
      ...typesOf({ hasOrganizationProjects, hasRepositoryProjects, ...flags }, flag),
      ...facts,
    },
  ),
  path: (_, { root }) => root,
});
