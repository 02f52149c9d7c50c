import { CharterError } from "../../api/errors";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Kind, type Observed } from "../../provider/kind";
import { sameName } from "../../provider/location";
import { RUNNER_ACCESS, type Scope } from "./access";
import { runnerLabels, runnerRef, runnerReply, Runners, selfHostedRunners, type Runner } from "./self-hosted";

const inputs = {
  runner: field(
    runnerRef,
    "A runner that is registered, by name or id. A name keeps working when the runner is registered again.",
    {
      identity: "fixed",
      caseless: true,
      refersTo: selfHostedRunners,
    },
  ),
  labels: field(runnerLabels, "All its custom labels, from 1 to 100.", {
    unordered: true,
    caseless: true,
  }),
};
type Inputs = InputsOf<typeof inputs>;

function labelsOf({ labels }: Runner, readOnly = false): string[] {
  return labels.filter(({ type }) => (type === "read-only") === readOnly).map(({ name }) => name);
}

function observe(runner: Runner | undefined): Observed<Inputs, undefined> | undefined {
  const labels = runner ? labelsOf(runner) : [];
  return labels.length > 0 ? { values: { runner: runner?.name, labels } } : undefined;
}

function labelsKind(scope: Scope): Kind<Inputs, undefined> {
  async function write(method: "PUT" | "DELETE", { runner: ref, labels }: Inputs, context: Context): Promise<void> {
    const runners = new Runners(scope, context);
    const runner = await runners.get(ref);
    const own = labelsOf(runner, true).find((name) => labels.some((given) => sameName(given, name)));
    if (own && method === "PUT") throw new CharterError(`labels: "${own}" is read-only on this runner. Leave it out.`);
    const body = method === "PUT" ? { labels } : undefined;
    const reply = await context.api.request(method, `${runners.path}/${runner.id}/labels`, body);
    const written = { ...runner, ...parseReply(reply, runnerReply.pick({ labels: true })) };
    await runners.collection.record(written);
    const kept = labelsOf(written);
    if (method === "PUT") context.confirm({ labels: kept });
    else if (kept.length > 0) throw new CharterError("labels: the server accepted the delete, but still has some.");
  }

  return defineKind({
    name: scope === "org" ? "OrgRunnerLabels" : "RepoRunnerLabels",
    description:
      `The custom labels of a self-hosted runner of ${scope === "org" ? "an organization" : "a repository"}.\n\n` +
      "A runner that already has custom labels needs `adopt`. A delete removes them, and leaves the runner and its read-only labels.",
    scope,
    inputs,
    access: () => RUNNER_ACCESS[scope],
    identify: async ({ runner }, context) => String((await new Runners(scope, context).find(runner))?.id ?? runner),

    find: async ({ runner }, context) => observe(await new Runners(scope, context).find(runner)),
    // An ephemeral runner is gone after one job.
    list: async (context) =>
      (await new Runners(scope, context).collection.all()).flatMap((each) => (!each.ephemeral && observe(each)) || []),
    create: (declared, context) => write("PUT", declared, context),
    update: (declared, _change, context) => write("PUT", declared, context),
    remove: (declared, _live, context) => write("DELETE", declared, context),
  });
}

export const orgRunnerLabels = labelsKind("org");
export const repoRunnerLabels = labelsKind("repository");
