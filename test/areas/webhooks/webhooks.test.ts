import { expect, test } from "vitest";
import { openSandbox, outside, served, takeWrites } from "../../support/sandbox";
import { type Program, type Props, Stack } from "../../support/stack";

const HOOKS = "/orgs/acme/hooks";
const url = "https://ci.example.test/hush-path";
const hook = (inputs: Props = {}): Program => ({ hook: ["OrgWebhook", { url, ...inputs }] });

async function fresh() {
  const sandbox = await openSandbox();
  return { sandbox, stack: new Stack(sandbox) };
}

test("a secret that is not in hand is never lost", async () => {
  const { sandbox, stack } = await fresh();
  const { id } = await outside(sandbox, "POST", HOOKS, { name: "web", config: { url, secret: "theirs" } });
  await expect(stack.preview(hook({ adopt: true, active: false }))).rejects.toThrow(/active: .*secret/);
  await stack.up(hook({ adopt: true }));
  await stack.up(hook({ contentType: "json" }));
  await expect(stack.preview(hook({ events: ["release"] }))).rejects.toThrow(/events: .*secret/);
  expect(takeWrites(sandbox)).toEqual([`PATCH ${HOOKS}/${id}/config`]);
  expect(sandbox.hookSecret(id)).toBe("theirs");
});

test("a secret that is taken out of the program is removed", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(hook({ secret: "ours" }));
  await stack.up(hook());
  expect(sandbox.hookSecret(stack.resources.get("hook")!.id)).toBeUndefined();
});

test('insecureSsl is sent as "1", and read back as a string or a number', async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(hook({ insecureSsl: true }));
  expect(sandbox.writes()[0]!.body).toMatchObject({ config: { insecure_ssl: "1" } });
  const [live] = await served(sandbox, HOOKS);
  sandbox.faults.add({
    kind: "status",
    status: 200,
    path: HOOKS,
    body: [{ ...live, config: { ...live.config, insecure_ssl: 1 } }],
  });
  expect(await stack.refresh()).toEqual({});
});

test("the live value wins over a damaged state", async () => {
  const { stack } = await fresh();
  await stack.up(hook());
  await stack.refresh();
  stack.outputs("hook").active = false;
  await stack.refresh();
  expect(stack.outputs("hook").active).toBe(true);
});

test("a hook that another sort of credential cannot see is not taken for deleted", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(hook());
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "gho_other", sort: "oauth" }) };
  await expect(stack.refresh({ env })).rejects.toThrow("may only be hidden");
  expect(stack.resources.size).toBe(1);
});

test("a POST that took effect before a 502 makes one hook", async () => {
  const { sandbox, stack } = await fresh();
  sandbox.faults.add({ kind: "status", status: 502, when: "after", method: "POST" });
  await stack.up(hook());
  expect(takeWrites(sandbox)).toEqual([`POST ${HOOKS}`]);
  expect(await served(sandbox, HOOKS)).toMatchObject([{ id: Number(stack.resources.get("hook")!.id) }]);
});

test("a hook that was made anew outside is not doubled by an update", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(hook());
  await outside(sandbox, "DELETE", `${HOOKS}/${stack.resources.get("hook")!.id}`);
  await outside(sandbox, "POST", HOOKS, { name: "web", config: { url } });
  await expect(stack.up(hook({ events: ["release"] }))).rejects.toThrow("exists already");
  expect(await served(sandbox, HOOKS)).toHaveLength(1);
});

test("Basic credentials go with the creation, and a change of them fails at preview", async () => {
  const { sandbox, stack } = await fresh();
  await stack.up(hook({ username: "ci", password: "one" }));
  expect(sandbox.writes()[0]!.body).toMatchObject({ config: { username: "ci", password: "one" } });
  await expect(stack.preview(hook({ username: "ci", password: "two" }))).rejects.toThrow(
    /password: .*only on creation/,
  );
});

test("an error shows only the origin of the URL, and a URL must be one", async () => {
  const { sandbox, stack } = await fresh();
  await expect(stack.preview(hook({ url: "ci.example.test" }))).rejects.toThrow("url: must be an http or https URL");
  sandbox.faults.add({ kind: "status", status: 422, method: "POST" });
  await expect(stack.up(hook())).rejects.toThrow('OrgWebhook "https://ci.example.test": cannot create: POST');
});

test.each([
  ["OrgWebhook", HOOKS, {}],
  ["RepoWebhook", "/repos/acme/api/hooks", { repository: "api" }],
])(
  "%s keeps its secret through a refresh and a change of events, and never sends the mask",
  async (kind, all, place) => {
    const { sandbox, stack } = await fresh();
    const program = (events: string[]): Program => ({ hook: [kind, { ...place, url, secret: "ours", events }] });
    await stack.up(program(["push"]));
    expect(await stack.refresh()).toEqual({});
    await stack.up(program(["release"]));
    const [live] = await served(sandbox, all);
    expect(live).toMatchObject({ events: ["release"], config: { secret: "********" } });
    expect(sandbox.hookSecret(live.id)).toBe("ours");
    expect(await stack.up(program(["release"]), { refresh: true })).toEqual({ hook: "same" });
  },
);

test("one URL can have a hook in the organization and in each repository, which any credential sees", async () => {
  const { sandbox, stack } = await fresh();
  const inRepositories: Program = {
    api: ["RepoWebhook", { repository: "api", url }],
    web: ["RepoWebhook", { repository: "web", url }],
  };
  await stack.up({ ...hook(), ...inRepositories });
  await stack.up(inRepositories);
  expect(await served(sandbox, HOOKS)).toEqual([]);
  await outside(sandbox, "DELETE", `/repos/acme/web/hooks/${stack.resources.get("web")!.id}`);
  const env = { CHARTER_TOKEN: sandbox.addToken({ token: "gho_other", sort: "oauth" }) };
  expect(await stack.refresh({ env })).toEqual({ web: "gone" });
});

test("a repository's hook has no Basic authentication", async () => {
  const { stack } = await fresh();
  const preview = stack.preview({ hook: ["RepoWebhook", { repository: "api", url, username: "ci" }] });
  await expect(preview).rejects.toThrow("username: is not an input");
});
