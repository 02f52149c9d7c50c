import { z } from "zod";
import { CharterError, unless } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Reply } from "../../api/request";
import { settingKind } from "../../provider/builders/setting";
import type { Context } from "../../provider/context";
import { field, type Props } from "../../provider/fields";
import { configuredNames } from "../repositories/repository-list";
import { whenFree } from "./configurations";

const JS_AND_TS = "javascript-typescript";
const language = z.enum(["actions", "c-cpp", "csharp", "go", "java-kotlin", JS_AND_TS, "python", "ruby", "swift"]);

const inputs = {
  state: field(z.enum(["configured", "not-configured"]).optional(), "Whether default setup is on."),
  languages: field(
    z.array(language).min(1).optional(),
    "The languages to analyze, which the repository must contain. When left out, GitHub detects them.",
    { unordered: true },
  ),
  querySuite: field(z.enum(["default", "extended"]).optional(), "`extended` finds more, with more false alarms."),
  threatModel: field(
    z.enum(["remote", "remote_and_local"]).optional(),
    "`remote_and_local` also distrusts files, command-line arguments and the environment.",
  ),
  runnerType: field(z.enum(["standard", "labeled"]).optional(), "Which runners do the analysis."),
  runnerLabel: field(z.string().min(1).optional(), "The label of those runners."),
};
const OPTIONS = ["languages", "querySuite", "threatModel", "runnerType", "runnerLabel"];

/** A reply lists `javascript` and `typescript`, alone or beside the one name that a request has for both. */
function normalize(values: Props): Props {
  if (!Array.isArray(values.languages)) return values;
  const names = values.languages.map((name: unknown) =>
    name === "javascript" || name === "typescript" ? JS_AND_TS : name,
  );
  return { ...values, languages: names.length > 0 ? [...new Set(names)].sort() : undefined };
}

const startedReply = z.object({ run_id: z.number().optional() }).nullish();
const runReply = z.object({ status: z.string().nullish(), conclusion: z.string().nullish() });

/** A 202 starts a first analysis, and the change counts only if that succeeds. */
async function send(write: () => Promise<Reply>, isInEffect: () => Promise<boolean>, context: Context): Promise<void> {
  const reply = await whenFree(context, write);
  if (reply.status !== 202) return;
  const id = parseReply(reply, startedReply)?.run_id;
  await context.waitFor("the first analysis of code scanning", async () => {
    // The run need not be one of Actions, and the credential need not see those.
    const address = id && context.repository.path + path`/actions/runs/${id}`;
    const run = address ? await unless([403, 404], context.api.get(address, runReply)) : undefined;
    if (run && run.status !== "completed") return false;
    if (await isInEffect()) return true;
    if (!run || run.conclusion === "success") return false;
    throw new CharterError(
      `the first analysis did not succeed, so the change is not in effect. See the Actions run ${id}.`,
    );
  });
}

const setting = settingKind("repository", {
  name: "CodeScanning",
  description:
    "The default setup of code scanning in {owner}.\n\n" +
    "GitHub tries a change with a first analysis, which can take minutes. `up` waits for it, for `maxWait` at most. With " +
    "the permission `actions: read`, it also stops as soon as that analysis fails. A private or internal repository " +
    "needs GitHub Code Security. For many repositories, use a `CodeSecurityConfiguration`.",
  path: "code-scanning/default-setup",
  method: "PATCH",
  inputs,
  carried: ["state", ...OPTIONS],
  conditions: [
    { fields: OPTIONS, on: "state", is: ["configured"], implied: true },
    { fields: ["runnerLabel"], on: "runnerType", is: ["labeled"] },
  ],
  constraints: [
    ({ runnerType, runnerLabel }) =>
      runnerType === "labeled" &&
      runnerLabel === undefined && { field: "runnerLabel", reason: 'is required with runnerType "labeled"' },
  ],
  normalize,
  send,
});

export const repoCodeScanning: typeof setting = {
  ...setting,
  async list(context, variant, detailed) {
    const [live] = (await setting.list?.(context, variant, detailed)) ?? [];
    if (!live) return [];
    if (live.values.state !== "configured") return [{ ...live, builtIn: true }];
    const attached = detailed ? await unless([403, 404], configuredNames(context)) : undefined;
    // A code security configuration decides these.
    const inherited = attached?.has(context.repository.name) ? ["state", "runnerType", "runnerLabel"] : undefined;
    return [{ ...live, inherited }];
  },
};
