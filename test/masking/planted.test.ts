import { expect, test } from "vitest";
import { messageOf } from "../../api/errors";
import type { Field } from "../../provider/kind";
import { kindNamed } from "../../resources";
import { firstCases } from "../support/cases";
import { inEveryFormat, scan } from "../drift/support";
import { reportOn } from "../plan/support";
import { inputsFor, type KindCase } from "../support/lifecycle";
import { Random } from "../support/random";
import { openSandbox, outside, sessionOn } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

const SEED = "planted";
/** Every part of a planted value has one of these, so any part that gets out is found. */
const PLANTED = /hush|86753\d\d/i;

/** A value that the field takes or, where it takes no free text, one that its error could quote. */
function plant({ name, schema }: Field, random: Random) {
  const word = () => `hush${random.between(100, 999)}`;
  const path = `${word()} dir/${word()}/${word()}.yml`;
  const url = `https://${word()}.example.test/${word()}-${word()}?key=${word()}-${word()}`;
  const preferred = { url, path, repository: "hush-repo", repositories: ["hush-repo"] }[name];
  const others = [random.pick([url, path, word()]), word(), [word()], 8675300 + random.between(0, 99)];
  return [preferred, ...others].find((value) => value && schema.safeParse(value).success) ?? word();
}

/** All that is said of a resource in its life, with a credential that may do all and with one that may do nothing. */
async function allSaid(each: KindCase, field: Field, value: unknown) {
  const sandbox = await openSandbox();
  await outside(sandbox, "POST", "/orgs/acme/repos", { name: "hush-repo", auto_init: true });
  const narrow = {
    env: {
      CHARTER_TOKEN: sandbox.addToken({
        token: "narrow-token",
        sort: "fine-grained",
        permissions: { metadata: "read" },
      }),
    },
  };
  const inputs = { ...(await inputsFor(each, sandbox)), [field.name]: value };
  const program: Program = { it: [each.kind, inputs, { masked: [field.name] }] };
  const stack = new Stack(sandbox);
  const said: string[] = [];
  const hear = (step: Promise<unknown>) => step.catch((error: unknown) => void said.push(messageOf(error)));
  const plans = async () => {
    const marked = { ...inputs, [field.name]: "[secret]", __masked: [field.name] };
    const written = { [field.name]: value };
    for (const options of [{}, narrow]) {
      const resource = { kind: each.kind, after: { ...marked, adopt: true }, written };
      await hear(reportOn(sessionOn(sandbox, options), { it: resource }).then((it) => said.push(inEveryFormat(it))));
    }
  };
  await plans();
  await hear(stack.up(program, narrow));
  await hear(stack.up(program));
  const stored = stack.resources.get("it");
  if (stored) {
    await hear(new Stack(sandbox).up(program));
    sandbox.clock.advance(120_000);
    // The edit of a case may aim at a name that the planted value has replaced.
    await Promise.allSettled([(async () => each.edit?.make(sandbox, { ...stored.outputs, id: stored.id }))()]);
    await plans();
    await outside(sandbox, "PATCH", "/repos/acme/hush-repo", { name: "hush-renamed" });
    for (const options of [{}, narrow]) said.push(inEveryFormat(await scan(stack, {}, options)));
    // Anyone may read a public repository, so the narrow credential is not refused everywhere.
    sandbox.faults.add({ kind: "status", status: 403, path: /^\/repos\/[^/]+\/[^/]+\//, times: "always" });
    said.push(inEveryFormat(await scan(stack)));
    sandbox.faults.clear();
    for (const options of [narrow, {}]) await hear(stack.up(program, { ...options, refresh: true }));
    for (const options of [narrow, {}]) await hear(stack.destroy(options));
  }
  await sandbox.close();
  return [...said, ...stack.announced].join("\n");
}

test.each(firstCases)("no part of a secret in any input of $kind is ever said", async (each) => {
  for (const field of kindNamed(each.kind).fields) {
    const said = await allSaid(each, field, plant(field, new Random(`${SEED} ${each.kind} ${field.name}`)));
    expect(said).toContain(each.kind);
    // Else the server would have had no chance to refuse.
    if (field.name !== "connection") expect(said).not.toContain("No credentials");
    expect
      .soft(
        said
          .split("\n")
          .find((line) => PLANTED.test(line))
          ?.slice(0, 400),
        field.name,
      )
      .toBeUndefined();
  }
});
