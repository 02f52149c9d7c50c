import { type World, slice } from "../core/state";
import { accessOf, teamRoleOn } from "./access";
import type { Repository } from "./accounts";

export interface Holder {
  type: "User" | "Team";
  id: number;
}

/** A copy can know that someone has access to a repository, without knowing the role or where it comes from. */
const knownAccess = slice<Record<string, true>>("knownAccess", () => ({}));

const keyOf = (repo: Repository, { type, id }: Holder): string => `${repo.id} ${type} ${id}`;

export function noteAccess(world: World, repo: Repository, holder: Holder): void {
  world.state(knownAccess)[keyOf(repo, holder)] = true;
}

export function hasAnyAccess(world: World, repo: Repository, holder: Holder): boolean {
  const role = holder.type === "User" ? accessOf(world, repo, holder.id).role : teamRoleOn(world, repo, holder.id);
  return role !== undefined || keyOf(repo, holder) in world.state(knownAccess);
}
