import { CharterError } from "../../api/errors";
import { settingKind } from "../../provider/builders/setting";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import type { Props } from "../../provider/fields";
import type { Failure } from "../../provider/kind";
import { roleChange } from "../roles/role-change";
import { facts, privileges, profile } from "./fields";

const ANY = "membersCanCreateRepositories";
const VISIBILITIES = ["Public", "Private", "Internal"].map((each) => `membersCanCreate${each}Repositories`);

function creationFailure(inputs: Props): Failure | false {
  if (inputs[ANY] === undefined) return false;
  const allowed = VISIBILITIES.find((name) => inputs[name] === true);
  if (inputs[ANY] === false)
    return allowed !== undefined && { field: allowed, reason: `cannot be true while ${ANY} is false` };
  return allowed === undefined && { field: ANY, reason: `can be true only with one of ${VISIBILITIES.join(", ")}` };
}

/** The general flag only sums up the three others, and GitHub sets those that a write leaves out by it. */
function completeCreation(body: Props, changes: Props, { memo }: Context): Props {
  if (!(ANY in body)) return body;
  let allowed = VISIBILITIES.filter((name) => body[name] === true);
  if (changes[ANY] === false) {
    // A restore turns the general flag on by itself, and must bring back no more than there was.
    if (allowed.length > 0) memo.creationBefore ??= allowed;
    allowed = [];
  } else if (changes[ANY] === true && allowed.length === 0) {
    allowed = (memo.creationBefore ?? []) as string[];
  }
  const flags = VISIBILITIES.filter((name) => name in body).map((name) => [name, allowed.includes(name)] as const);
  return { ...body, ...Object.fromEntries(flags), [ANY]: allowed.length > 0 };
}

const BASE = "defaultRepositoryPermission";

function effects({ inputs, before, isDelete, dropped }: Transition, { memo }: Context): Effect[] {
  const isRestored = inputs.onDelete === "restore" && (isDelete ? inputs[BASE] !== undefined : dropped?.includes(BASE));
  const next = isRestored ? (memo.before as Props | undefined)?.[BASE] : inputs[BASE];
  if (typeof next !== "string") return [];
  if (typeof before?.[BASE] !== "string")
    throw new CharterError("the present base permission is not shown to this credential.");
  return roleChange("all members", "every repository", before[BASE], next);
}

const setting = settingKind("org", {
  name: "Settings",
  description:
    "The profile of {owner}, its base permission, and what its members may do.\n\n" +
    "The API cannot change the requirement of two-factor authentication and some other privileges. Those are outputs, " +
    "which policy rules can check. For the security features of new repositories, use `CodeSecurityConfiguration`.",
  path: "",
  method: "PATCH",
  inputs: { ...profile, ...privileges },
  facts,
  personal: ["billingEmail"],
  shownWith: { key: "default_repository_permission", fields: Object.keys(privileges) },
  coupled: [[ANY, ...VISIBILITIES]],
  complete: completeCreation,
  constraints: [creationFailure],
  effects,
});

export const orgSettings: typeof setting = {
  ...setting,
  audit: {
    ...setting.audit,
    factsAfter: ({ inputs }) =>
      inputs[ANY] === false ? Object.fromEntries(VISIBILITIES.map((name) => [name, false])) : {},
  },
};
