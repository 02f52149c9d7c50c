import { expect, test } from "vitest";
import type { SandboxOptions } from "../../sandbox";
import { openSandbox, outside, served, takeWrites } from "../support/sandbox";
import { type Program, type Props, type ResourceOptions, Stack } from "../support/stack";

const ALL = "/orgs/acme/actions/variables";
const REGION = `${ALL}/REGION`;
const variable = (inputs: Props = {}, options?: ResourceOptions): Program => ({
  region: ["OrgVariable", { name: "REGION", value: "eu", ...inputs }, options],
});

async function deployed(program = variable(), options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const stack = new Stack(sandbox);
  await stack.up(program);
  sandbox.clearLog();
  return { sandbox, stack };
}

test("missing credentials fail before any request, and the state stays", async () => {
  const { sandbox, stack } = await deployed();
  await expect(stack.refresh({ env: { CHARTER_TOKEN: undefined } })).rejects.toThrow(/No credentials.*CHARTER_TOKEN/);
  expect(sandbox.requests).toEqual([]);
  expect(stack.resources.size).toBe(1);
});

test("a collection that cannot be read is no deletion: the error names the URL and the permission", async () => {
  const { sandbox, stack } = await deployed();
  sandbox.faults.add({ kind: "status", status: 404, times: "always" });
  await expect(stack.refresh()).rejects.toThrow(
    /OrgVariable "REGION".*\/actions\/variables.*organization_actions_variables: read/,
  );
  await expect(stack.destroy()).rejects.toThrow("404");
  expect(stack.resources.size).toBe(1);
});

test("a listing that lacks the object is not believed until a GET agrees", async () => {
  const { sandbox, stack } = await deployed();
  sandbox.faults.add({ kind: "status", status: 200, path: ALL, body: { total_count: 0, variables: [] } });
  expect(await stack.refresh()).toEqual({});
  expect(sandbox.requests.map(({ path }) => path)).toEqual(["/orgs/acme", ALL, REGION]);
});

test("an edition that lacks a family says so", async () => {
  const { stack } = await deployed({}, { edition: "server" });
  await expect(stack.up(variable({ family: "agents" }))).rejects.toThrow("This edition of the server lacks");
});

test("a create does not trust a listing that is over a minute old", async () => {
  const { sandbox, stack } = await deployed({});
  const late = (): Props => {
    void sandbox.call("POST", ALL, { name: "LATE", value: "theirs", visibility: "all" });
    sandbox.clock.advance(61_000);
    return { name: "LATE", value: "ours" };
  };
  await expect(stack.up({ ...variable(), late: ["OrgVariable", late, { dependsOn: ["region"] }] })).rejects.toThrow(
    "exists already",
  );
  expect(takeWrites(sandbox)).toEqual([`POST ${ALL}`]);
});

test("two spellings of one object are refused by the create", async () => {
  const { sandbox, stack } = await deployed({});
  const of = (repository: unknown): Program[string] => [
    "RepoVariable",
    { repository, name: "X", value: "1", adopt: true },
  ];
  await expect(stack.up({ a: of("web"), b: of(sandbox.repository("web").id) })).rejects.toThrow("the same object");
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a replacement may delete first", async () => {
  const { sandbox, stack } = await deployed();
  await stack.up(variable({ family: "agents" }, { deleteBeforeReplace: true }));
  expect(takeWrites(sandbox)).toEqual([`DELETE ${REGION}`, "POST /orgs/acme/agents/variables"]);
});

test("another server fails, and movedFrom rebinds without a write", async () => {
  const { sandbox, stack } = await deployed();
  const env = { CHARTER_BASE_URL: sandbox.url.replace("127.0.0.1", "localhost") };
  await expect(stack.up(variable(), { env })).rejects.toThrow(`CHARTER_MOVED_FROM=${sandbox.url}`);
  await stack.up(variable(), { env: { ...env, CHARTER_MOVED_FROM: sandbox.url } });
  expect(await stack.up(variable(), { env })).toEqual({ region: "same" });
  expect(takeWrites(sandbox)).toEqual([]);
});

test("movedFrom follows a renamed organization without a write", async () => {
  const { sandbox, stack } = await deployed();
  const env = { CHARTER_ORG: "larkspur" };
  await stack.up(variable(), { env: { ...env, CHARTER_MOVED_FROM: "acme" } });
  expect(await stack.up(variable(), { env })).toEqual({ region: "same" });
  expect([stack.outputs("region").org, takeWrites(sandbox)]).toEqual(["larkspur", []]);
});

test("a named connection reaches its own server, with its own token", async () => {
  const { sandbox, stack } = await deployed({});
  const second = await openSandbox();
  const program = variable({ connection: "ghes" });
  await expect(stack.up(program, { env: { CHARTER_GHES_BASE_URL: second.url } })).rejects.toThrow("CHARTER_GHES_TOKEN");
  await stack.up(program, { env: { CHARTER_GHES_BASE_URL: second.url, CHARTER_GHES_TOKEN: second.token } });
  expect([sandbox.requests, takeWrites(second)]).toEqual([[], [`POST ${ALL}`]]);
});

test("the adopt setting holds for the whole run", async () => {
  const { sandbox, stack } = await deployed({});
  await outside(sandbox, "POST", ALL, { name: "REGION", value: "us", visibility: "private" });
  await stack.up(variable(), { env: { CHARTER_ADOPT: "true" } });
  expect(sandbox.writes()).toMatchObject([{ method: "PATCH", body: { value: "eu" } }]);
});

test("drift that is undone outside is forgotten, and ignored drift is never noted", async () => {
  const { sandbox, stack } = await deployed(variable({}, { ignoreChanges: ["visibility"] }));
  await outside(sandbox, "PATCH", REGION, { value: "us", visibility: "all" });
  expect(await stack.refresh()).toEqual({ region: ["value"] });
  await outside(sandbox, "PATCH", REGION, { value: "eu" });
  expect(await stack.refresh()).toEqual({});
  await stack.up(variable({}, { ignoreChanges: ["visibility"] }));
  expect(takeWrites(sandbox)).toEqual([]);
});

test("a value that the user marked secret is in no error and in none of our records", async () => {
  const { sandbox, stack } = await deployed(variable({ value: "hush-one" }, { masked: ["value"] }));
  await outside(sandbox, "PATCH", REGION, { value: "hush-two" });
  await stack.refresh();
  expect(JSON.stringify({ ...stack.outputs("region"), value: "" })).not.toContain("hush");
  sandbox.faults.add({
    kind: "status",
    status: 422,
    method: "PATCH",
    body: { message: "Cannot turn hush-two into hush-one" },
  });
  await expect(stack.up(variable({ value: "hush-one" }, { masked: ["value"] }))).rejects.toThrow(
    "Cannot turn [secret] into [secret]",
  );
});

test("an update with no clear answer is finished by the next run, also when the program goes back", async () => {
  const { sandbox, stack } = await deployed();
  sandbox.faults.add({ kind: "drop", when: "after", method: "PATCH", times: "always" });
  await expect(stack.up(variable({ value: "us" }))).rejects.toThrow("cannot update");
  sandbox.faults.clear();
  await stack.up(variable());
  expect(await served(sandbox, REGION)).toMatchObject({ value: "eu" });
});

test("a state from before an input existed needs no change", async () => {
  const { sandbox, stack } = await deployed();
  for (const props of [stack.outputs("region"), stack.resources.get("region")!.inputs]) delete props.family;
  expect(await stack.up(variable())).toEqual({ region: "same" });
  expect(sandbox.requests).toEqual([]);
});

test("a renamed repository is followed, under its old name and its new one", async () => {
  const of = (repository: string): Program => ({ x: ["RepoVariable", { repository, name: "X", value: "1" }] });
  const { sandbox, stack } = await deployed(of("web"));
  await outside(sandbox, "PATCH", "/repos/acme/web", { name: "site" });
  expect(await stack.up(of("web"), { refresh: true })).toEqual({ x: "same" });
  expect(await stack.up(of("site"))).toEqual({ x: "update" });
  expect(takeWrites(sandbox)).toEqual([]);
});
