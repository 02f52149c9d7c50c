import { expect, test } from "vitest";
import { getOrg } from "../../../sandbox/kit";
import { addAuditEvent } from "../../../sandbox/routes/audit-log/store";
import { client, open, variable, VARIABLES } from "../../sandbox/support";

const LOG = "/orgs/acme/audit-log";
const DAY = 24 * 3600 * 1000;
const actionsIn = ({ body }: { body: { action: string }[] }) => body.map(({ action }) => action);

test("a write leaves an event in its caller's name, with no value, and a refused one leaves none", async () => {
  const { sandbox, api } = await open();
  sandbox.addMember("mona", "owner");
  const mona = client(sandbox, sandbox.addToken({ token: "m", sort: "classic", login: "mona" }));
  await api("POST", VARIABLES, variable("A", "first-value"));
  expect((await mona("POST", VARIABLES, variable("A"))).status).toBe(409);
  await mona("PATCH", `${VARIABLES}/a`, { value: "second-value" });
  await mona("PATCH", "/repos/acme/web", { description: "No action records this" });
  await sandbox.setSecret("/repos/acme/web/actions/secrets/KEY", "third-value");
  const { body } = await api("GET", LOG);
  expect(body).toMatchObject([
    { action: "repo.create_actions_secret", key: "KEY", repo: "acme/web" },
    { action: "org.update_actions_variable", key: "A", actor: "mona" },
    { action: "org.create_actions_variable", key: "A", actor: "sandbox-admin" },
  ]);
  expect(JSON.stringify(body)).not.toContain("-value");
});

test("it shows three months unless a date is given, keeps six, and pages by cursor", async () => {
  const { sandbox, api } = await open();
  const ages = { "team.create": 200, "team.rename": 100, "hook.create": 2, "git.push": 1, "team.destroy": 0 };
  for (const [action, days] of Object.entries(ages)) {
    const when = { "@timestamp": sandbox.clock.now() - days * DAY };
    addAuditEvent(sandbox.world, getOrg(sandbox.world), action, "mona", when);
  }
  const search = async (phrase: string) => actionsIn(await api("GET", `${LOG}?phrase=${encodeURIComponent(phrase)}`));
  expect(await search("")).toEqual(["team.destroy", "hook.create"]);
  expect(await search("created:>=2020-01-01 action:team")).toEqual(["team.destroy", "team.rename"]);
  expect(await search("action:hook.create action:team.destroy actor:MONA")).toEqual(["team.destroy", "hook.create"]);
  expect(await search("-action:team")).toEqual(["hook.create"]);
  expect(await search("mona")).toEqual([]);
  expect((await api("GET", `${LOG}?phrase=created:yesterday`)).status).toBe(422);

  const first = await api("GET", `${LOG}?include=all&order=asc&per_page=2`);
  expect(actionsIn(first)).toEqual(["hook.create", "git.push"]);
  const next = /<([^>]+after=[^>]+)>; rel="next"/.exec(first.headers.link!)![1]!;
  expect(actionsIn(await api("GET", next))).toEqual(["team.destroy"]);
});

test("it needs Enterprise or Server and an owner, and has a quota of its own", async () => {
  expect((await (await open({ plan: "team" })).api("GET", LOG)).status).toBe(404);
  expect((await (await open({ plan: "free", edition: "server" })).api("GET", LOG)).status).toBe(200);

  const { sandbox, api } = await open({ quota: { audit_log: 2 } });
  sandbox.addMember("mona");
  const member = sandbox.addToken({ token: "m", sort: "classic", login: "mona" });
  const narrow = sandbox.addToken({ token: "n", sort: "classic", scopes: ["repo"] });
  for (const token of [member, narrow]) expect((await client(sandbox, token)("GET", LOG)).status).toBe(403);
  expect((await api("GET", LOG)).headers["x-ratelimit-resource"]).toBe("audit_log");
  expect([(await api("GET", LOG)).status, (await api("GET", VARIABLES)).status]).toEqual([403, 200]);
});
