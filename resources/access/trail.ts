import type { Trail } from "../../provider/trail";
import { aboutUser } from "../members/trail";
import { aboutTeam } from "../teams/trail";
import { repoAccess } from "./repo-access";

export const trails: Trail[] = [
  {
    kind: repoAccess,
    entries: {
      teams: {
        added: ["team.add_repository"],
        changed: ["team.update_repository_permission"],
        removed: ["team.remove_repository"],
        about: aboutTeam,
      },
      users: {
        added: ["repo.add_member"],
        changed: ["repo.update_member"],
        removed: ["repo.remove_member"],
        about: aboutUser,
      },
    },
  },
];
