import { expect, test } from "vitest";
import { type RecordedReply, type Recording, SnapshotError, snapshotFromRecording } from "../../sandbox";
import { openSandbox, outside, served } from "../support/sandbox";

const STAMPS = { created_at: "2024-01-01T00:00:00Z", updated_at: "2024-01-02T00:00:00Z" };

const got = (path: string, body: unknown): RecordedReply => ({ method: "GET", path, status: 200, body });
const account = (login: string, id: number, repositoryId: number): RecordedReply[] => [
  got(`/orgs/${login}`, { id, login, ...STAMPS }),
  got(`/orgs/${login}/repos`, [{ id: repositoryId, name: "web", private: true }]),
];

/** The account comes last, as the order of replies must not matter. */
async function copyOf(replies: RecordedReply[], more: Partial<Recording> = {}) {
  const recording = { now: Date.now(), dialect: "github", replies: [...replies, ...account("acme", 1, 2)] } as const;
  const { snapshot, rejected } = snapshotFromRecording({ ...recording, replies: [...recording.replies], ...more });
  const copy = await openSandbox({ snapshot });
  const statusOf = async (path: string) => (await copy.call("GET", path)).status;
  return { copy, statusOf, rejected, text: JSON.stringify(snapshot) };
}

test("a secret that a server gives away is not stored", async () => {
  const config = { url: "https://ci.example.test/", secret: "hush-1", password: "hush-2" };
  const { copy, text } = await copyOf([
    got("/orgs/acme/hooks", [{ id: 7, events: ["push"], active: true, config, ...STAMPS }]),
    got("/orgs/acme/actions/secrets", { secrets: [{ name: "KEY", value: "hush-3", visibility: "all", ...STAMPS }] }),
    got("/repos/acme/web/contents/.env", { path: ".env", type: "file", sha: "1", content: "hush-4" }),
  ]);
  expect(text).not.toContain("hush-");
  expect([copy.hookSecret(7), copy.secretValue("/orgs/acme/actions/secrets/KEY")]).toEqual([
    "(withheld)",
    "(withheld)",
  ]);
});

test("each environment's list is refused unless it was read", async () => {
  const environments = "/repos/acme/web/environments";
  const { copy, statusOf } = await copyOf([
    got(`${environments}/Prod%20EU/secrets`, { secrets: [] }),
    got(environments, { environments: [{ id: 5, name: "Prod EU", ...STAMPS }] }),
  ]);
  expect(await statusOf(`${environments}/Prod%20EU/secrets`)).toBe(200);
  expect(await statusOf(`${environments}/Prod%20EU/variables`)).toBe(403);
  await outside(copy, "PUT", `${environments}/new`, {});
  expect(await statusOf(`${environments}/new/variables`)).toBe(200);
});

test("a repository that is created in the copy lacks nothing", async () => {
  const { copy, statusOf } = await copyOf([]);
  copy.addRepository("new");
  expect(await statusOf("/repos/acme/web/actions/secrets")).toBe(403);
  expect(await statusOf("/repos/acme/new/actions/secrets")).toBe(200);
});

test("a route that was read and has no intake is reported and refused", async () => {
  const path = "/repos/acme/web/actions/runs";
  const { statusOf, rejected } = await copyOf([got(path, { workflow_runs: [] })]);
  expect(rejected).toEqual([{ path, reason: "The sandbox has no intake for this route." }]);
  expect(await statusOf(path)).toBe(403);
});

test("links that could not be read are refused, while their teams are served", async () => {
  const unread = [{ path: "/orgs/acme/external-group/41", reason: "it failed." }];
  const teams = got("/orgs/acme/teams", [{ id: 9, name: "Core", slug: "core" }]);
  const { statusOf } = await copyOf([teams, got("/orgs/acme/external-groups", {})], { unread });
  expect(await statusOf("/orgs/acme/teams/core")).toBe(200);
  expect(await statusOf("/orgs/acme/teams/core/external-groups")).toBe(403);
});

test("an organization keeps its repositories when another one's repository has its id", async () => {
  const { copy } = await copyOf(account("apex", 2, 3));
  expect(await served(copy, "/repos/apex/web")).toMatchObject({ id: 3, full_name: "apex/web" });
  expect(await served(copy, "/repos/acme/web")).toMatchObject({ id: 2, full_name: "acme/web" });
  expect((await served(copy, "/orgs/apex")).id).toBeGreaterThan(10 ** 12);
});

test("a user who was looked up keeps their id", async () => {
  const { copy } = await copyOf([got("/users/mona", { id: 583, login: "Mona", type: "User", ...STAMPS })]);
  expect(await served(copy, "/users/mona")).toMatchObject({ id: 583, login: "Mona" });
});

test("without a usable organization there is no snapshot", () => {
  const replies = [got("/orgs/acme", { login: "acme" })];
  expect(() => snapshotFromRecording({ now: 0, dialect: "github", replies })).toThrow(SnapshotError);
});
