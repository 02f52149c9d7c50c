import { hasName, type EntryTrail, type Trail } from "../../provider/trail";
import { orgMembers } from "./org-members";
import { users } from "./users";

/** A login can change hands, so the id decides where both sides have one. */
export const aboutUser: EntryTrail["about"] = (name, { pins }) => {
  const id = typeof name === "number" ? name : pins.idOf(users, name);
  return (event) => (id && typeof event.user_id === "number" ? event.user_id === id : hasName(event, "user", name));
};

const membership: EntryTrail = {
  added: ["org.add_member", "org.invite_member"],
  changed: ["org.update_member"],
  removed: ["org.remove_member", "org.cancel_invitation"],
  about: aboutUser,
};

export const trails: Trail[] = [{ kind: orgMembers, entries: { owners: membership, members: membership } }];
