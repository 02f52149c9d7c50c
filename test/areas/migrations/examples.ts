import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { migrations as stored } from "../../../sandbox/routes/migrations/migrations";
import type { Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";

export async function withMigration(sandbox: Sandbox) {
  sandbox.state(stored).exportMs = 60_000;
  const body = { repositories: ["web", "api"], lock_repositories: true };
  return { migrationId: (await outside(sandbox, "POST", "/orgs/acme/migrations", body)).id };
}

const EVERY_OPTION = {
  lockRepositories: true,
  excludeMetadata: true,
  excludeGitData: true,
  excludeAttachments: true,
  excludeReleases: true,
  excludeOwnerProjects: true,
};

export const examples: Examples = {
  listMigrations: {
    args: (sandbox) => withMigration(sandbox).then(() => ({ exclude: ["repositories"] })),
    check: (found) => expect(found).toMatchObject([{ lockRepositories: true, repositories: [] }]),
  },
  getMigration: {
    args: withMigration,
    check: (found) =>
      expect(found).toMatchObject({ state: "pending", repositories: [{ name: "web" }, { name: "api" }] }),
  },
  waitForMigration: { args: withMigration, check: ({ state }) => expect(state).toBe("exported") },
  startMigration: [
    {
      args: (sandbox) => ({ repositories: ["web", "acme/api", sandbox.repository("docs").id], ...EVERY_OPTION }),
      check(started, sandbox) {
        expect(started).toMatchObject({ state: "pending", ...EVERY_OPTION });
        expect(sandbox.state(stored).started[0]!.lockedIds).toHaveLength(3);
      },
    },
    {
      args: { orgMetadataOnly: true, exclude: ["repositories"] },
      check: (_, sandbox) => expect(sandbox.state(stored).started).toMatchObject([{ org_metadata_only: true }]),
    },
  ],
  unlockMigratedRepository: {
    args: async (sandbox) => ({ ...(await withMigration(sandbox)), repository: "web" }),
    check: (_, sandbox) => expect(sandbox.state(stored).started[0]!.lockedIds).toEqual([sandbox.repository("api").id]),
  },
  getImportProgress: {
    args: { repository: "docs" },
    check: (found) => expect(found).toMatchObject({ status: "complete", useLfs: "opt_in" }),
  },
};
