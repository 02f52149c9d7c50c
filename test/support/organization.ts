import { kinds } from "../../resources";
import type { Sandbox } from "../../sandbox";
import { firstCases } from "./cases";
import { inputsFor } from "./lifecycle";
import { outside } from "./sandbox";
import type { Setup } from "./setups";
import { type Props, Stack } from "./stack";

export const enumerable = kinds.filter((kind) => kind.list).map(({ name }) => name);

/** Each would do harm if it were pasted into a program, a shell or a terminal. */
export const AWKWARD = {
  BACKTICKS: "`touch owned` ${process.exit(1)} $(id)",
  QUOTES: `"); throw new Error('ran'); ("' \\" \\`,
  COMMENTS: "*/ // </script><img src=x> | @acme/everyone",
  LINES: " one\r\ntwo\n\tthree\u2028four\n",
  ESCAPES: "\u001b[2J\u001b]0;title\u0007\u009b\u202eevil\u200b",
  WORLD: "\uFEFFnaïve 日本語 👩‍👩‍👧",
  CLASS: "007",
  __PROTO__: '{"__proto__": null}',
  A_B: "one name",
  A__B: "and its near twin",
  LONG: "many words ".repeat(4000),
};

export function addVariable(sandbox: Sandbox, name: string, value: string, parent = "/orgs/acme/actions") {
  return outside(sandbox, "POST", `${parent}/variables`, { name, value, visibility: "all" });
}

export function addWebhook(sandbox: Sandbox, config: Props, events = ["push"]) {
  return outside(sandbox, "POST", "/orgs/acme/hooks", { name: "web", config, events });
}

/** Gives the organization an object of every kind that can be enumerated and that it can have. No stack keeps them. */
export async function addEveryKind(sandbox: Sandbox, setup?: Setup) {
  for (const each of firstCases.filter(({ kind }) => enumerable.includes(kind))) {
    if (setup && each.unavailable?.[setup]) continue;
    await new Stack(sandbox).up({ it: [each.kind, await inputsFor(each, sandbox)] });
  }
}

/** Gives the organization an object of every kind that can be enumerated, and awkward values. No stack keeps them. */
export async function fillOrganization(sandbox: Sandbox) {
  await addEveryKind(sandbox);
  for (const [name, value] of Object.entries(AWKWARD)) await addVariable(sandbox, name, value);
  const granted = {
    visibility: "selected",
    selected_repository_ids: ["web", "api"].map((n) => sandbox.repository(n).id),
  };
  await sandbox.setSecret("/orgs/acme/actions/secrets/GRANTED", "granted-value", granted);
  await addWebhook(sandbox, { url: "https://signed.example.test/a?b=`c`&d=${e}", secret: "signing-key" }, ["*"]);
  const environment = `/repos/acme/web/environments/${encodeURIComponent('a `b` ${c} "d"')}`;
  await outside(sandbox, "PUT", environment);
  await outside(sandbox, "POST", `${environment}/variables`, { name: "QUOTES", value: AWKWARD.QUOTES });
  await outside(sandbox, "POST", "/orgs/acme/code-security/configurations", {
    name: '`x` ${y} */ "z"',
    description: AWKWARD.COMMENTS,
  });
  sandbox.clearLog();
}
