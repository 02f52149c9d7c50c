import { expect, test } from "vitest";
import { z } from "zod";
import { path } from "../../api/path";
import { defineCollection } from "../../provider/collection";
import { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { ResourceHandle } from "../../provider/handle";
import { defineKind } from "../../provider/kind";
import { inDependencyOrder, referencesIn } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { repositoryReply } from "../../provider/repositories";
import { requireReferences } from "../../provider/resolver";
import { kindNamed } from "../../resources";
import { userRef, users } from "../../resources/members/users";
import { teamList, teamRef, teams } from "../../resources/teams/teams";
import type { Sandbox } from "../../sandbox";
import { accounts, userNamed } from "../../sandbox/kit";
import { openSandbox, outside, served, sessionOn } from "../support/sandbox";
import type { Props } from "../support/stack";

const never = () => Promise.reject(new Error("Not called."));
const gate = defineKind({
  name: "Gate",
  description: "Refers to others at several depths.",
  scope: "org",
  inputs: {
    reviewers: field(z.object({ users: field(z.array(userRef), "", { refersTo: users }) }).optional(), ""),
    actors: field(z.array(z.object({ team: field(teamRef, "", { refersTo: teams }) })).optional(), ""),
    sources: field(z.record(z.string(), z.array(z.string())).optional(), "", { refersTo: repositories }),
  },
  access: () => ({ permissions: [] }),
  find: never,
  create: never,
  update: never,
});

/** Resolves the inputs as a write does, and gives a way to open them again in a later run. */
async function written(sandbox: Sandbox, inputs: Props, masked?: string[]) {
  const handleFor = (given: Props) => new ResourceHandle(sessionOn(sandbox), gate, given, { __masked: masked });
  const handle = handleFor(inputs);
  const context = await handle.open();
  await requireReferences(gate, inputs, context, () => true);
  const stored = { inputs, location: handle.location, records: handle.idsIn(context), outputs: {} };
  return { pins: stored.records.pins, later: (given = inputs) => handleFor(given).reopen(stored) };
}

test("references are found at any depth", () => {
  const inputs = { reviewers: { users: ["wren"] }, actors: [{ team: 7 }], sources: { main: ["web"] } };
  expect(referencesIn(gate, inputs).map(({ path, referent, ref }) => [path.join("."), referent.noun, ref])).toEqual([
    ["reviewers.users.0", "user", "wren"],
    ["actors.0.team", "team", 7],
    ["sources.main.0", "repository", "web"],
  ]);
});

test("a kind comes after those that it refers to", () => {
  const ordered = inDependencyOrder(["HostedRunner", "OrgSecret", "RunnerGroup"].map(kindNamed));
  expect(ordered.map(({ name }) => name)).toEqual(["RunnerGroup", "HostedRunner", "OrgSecret"]);
});

test("all unknown names are reported at once, by input", async () => {
  const inputs = { reviewers: { users: ["nobody", "no-one"] }, actors: [{ team: "Payments" }, { team: "nowhere" }] };
  await expect(written(await openSandbox(), inputs)).rejects.toThrow(
    /reviewers: unknown user "nobody", "no-one"\..* actors: unknown team "nowhere"\./,
  );
});

test("a name follows its team through a rename, and a namesake is spelled by id", async () => {
  const sandbox = await openSandbox();
  const { later } = await written(sandbox, { actors: [{ team: "payments" }] });
  const original = await outside(sandbox, "PATCH", "/orgs/acme/teams/payments", { name: "Money" });
  const namesake = await outside(sandbox, "POST", "/orgs/acme/teams", { name: "Payments" });
  const refs = (await later()).refs(teams);
  expect((await refs.get("payments")).id).toBe(original.id);
  const live = [namesake, original].map(({ id, slug }) => ({ id, name: slug }));
  expect(await refs.spell(live)).toEqual([namesake.id, "payments"]);

  const both = (await later({ actors: [{ team: "payments" }, { team: "money" }] })).refs(teams);
  expect((await both.getAll(["payments", "money"])).map(({ id }) => id)).toEqual([namesake.id, original.id]);
});

test("a login that has changed hands never means the stranger", async () => {
  const sandbox = await openSandbox();
  const wren = userNamed(sandbox.world, "wren");
  const { later } = await written(sandbox, { reviewers: { users: ["WREN"] } });
  wren.login = "wren-2";
  const stranger = userNamed(sandbox.world, "wren");
  expect(await (await later()).refs(users).get("WREN")).toEqual({ id: wren.id, name: "wren-2" });

  // The account is deleted.
  const everyone = sandbox.state(accounts);
  everyone.users = everyone.users.filter((user) => user !== wren);
  await expect((await later()).refs(users).get("WREN")).rejects.toThrow(`now belongs to the id ${stranger.id}`);
  expect(await (await later()).refs(users).spell([{ id: stranger.id, name: "wren" }])).toEqual([stranger.id]);
});

test("spelling what a listing showed needs no request, and a secret list leaves no name in the records", async () => {
  const sandbox = await openSandbox();
  const { id } = userNamed(sandbox.world, "Wren");
  const { later, pins } = await written(sandbox, { reviewers: { users: ["wren"] } }, ["reviewers"]);
  expect(pins).toEqual({});
  const refs = (await later()).refs(users);
  sandbox.clearLog();
  expect(await refs.spell([{ id, name: "Wren" }])).toEqual(["wren"]);
  expect((await refs.get("wren")).id).toBe(id);
  expect(sandbox.requests).toEqual([]);
});

test("a name that this run gave up means the new repository, and nothing until that exists", async () => {
  const sandbox = await openSandbox();
  const { repositories } = new Context(sessionOn(sandbox), { org: "acme" });
  const old = await repositories.get("web");
  await repositories.record(repositoryReply.parse(await outside(sandbox, "PATCH", old.path, { name: "site" })), old);
  expect((await repositories.get("site")).id).toBe(old.id);
  expect(await repositories.find("web")).toBeUndefined();

  await repositories.record(repositoryReply.parse(await outside(sandbox, "POST", "/orgs/acme/repos", { name: "web" })));
  expect((await repositories.get("web")).id).toBe((await served(sandbox, "/repos/acme/web")).id);
  expect((await repositories.all()).map(({ name }) => name).sort()).toEqual(["api", "docs", "site", "web"]);
});

test("a second definition of a collection fails, as it would get the first one's fields", async () => {
  const context = new Context(sessionOn(await openSandbox()), { org: "acme" });
  const twin = defineCollection(z.object({ id: z.number() }), ({ org }) => ({
    path: path`/orgs/${org}/teams`,
    keyOf: ({ id }) => String(id),
  }));
  await teamList(context).all();
  await expect(twin(context).all()).rejects.toThrow("/orgs/acme/teams is defined as a collection twice.");
});
