import { CharterError } from "../../api/errors";
import { DataError } from "../../datafiles";
import { projectFolderOf } from "../../provider/project";
import { COMMON_OPTIONS, runEntry, SCOPE_OPTIONS, text, texts, toggle, type OptionSchemas } from "../entry";
import { option, requireSome, type CommonOptions } from "../options";
import type { Progress } from "../progress";
import { publish, type JsonReport } from "../report/json";
import { bySubject, inOrder, type Finding, type Report } from "../report/model";
import { count, listed } from "../report/wording";
import { loadStacks, type StackOptions } from "../stacks";
import { holdersOf } from "../stacks/holders";
import { Additions, findNamed, type AddOptions } from "./additions";
import { converge, Pass } from "./converge";
import { Edits } from "./edits";
import { DataFiles } from "./files";
import { pairUp } from "./pairs";
import { moveFile, rename, rewriteReferences } from "./renames";
import { RULES, SAVED } from "./rules";
import { save, type FileChange } from "./save";
import { survey } from "./survey";
import { fileOf, isGone, targetsOf, type Target } from "./targets";

export interface SyncOptions extends CommonOptions, StackOptions, AddOptions {
  /** The folder of the data files, from that of `Pulumi.yaml`; by default `org`. */
  folder?: string;
  /** The name of the `Organization`, where the stacks have several. */
  component?: string;
  /** Patterns for the resources to look at, with all inside them, such as `repos/web`. */
  only?: string[];
  /** Write the files. */
  yes?: boolean;
}

const SCHEMAS: OptionSchemas<SyncOptions> = {
  ...COMMON_OPTIONS,
  kinds: SCOPE_OPTIONS.kinds,
  repositories: SCOPE_OPTIONS.repositories,
  stacks: texts,
  stateFiles: texts,
  folder: text,
  component: text,
  only: texts,
  add: texts,
  yes: toggle,
};

/** Reports the edits that were made by hand, and with `yes` writes them into the data files. It changes nothing else. */
export function sync(options: SyncOptions = {}): Promise<JsonReport> {
  return runEntry(SCHEMAS, options, async (progress) => publish(await run(options, progress), options));
}

async function run(options: SyncOptions, progress: Progress): Promise<Report> {
  const { folder = "org", cwd = ".", env, component, only, add, yes } = options;
  const unused = (["kinds", "repositories"] as const).find((name) => !add && options[name] !== undefined);
  if (unused) throw new CharterError(`${option(unused)} applies only to the search for what ${option("add")} names.`);
  const files = new DataFiles(folder, projectFolderOf(cwd));
  progress.start("Reading the state");
  const holders = holdersOf(await loadStacks(options), { env, announce: progress.announce });
  const pairs = pairUp(holders, files.data, folder, component);
  const { session, stack } = pairs.holder;
  if (stack.interrupted) {
    throw new CharterError(
      `an update of ${stack.name} is running or was interrupted, so its writes would pass for edits by hand.`,
    );
  }
  const byResource = targetsOf(files.data);
  const found = await survey(pairs, byResource, only && requireSome(only, "only"), progress);
  if (only && found.checked + found.notChecked.length === 0) {
    throw new CharterError(`${option("only")} matches no resource of the stack. Give names such as repos/web.`);
  }
  const org = [...pairs.deployed.values()].find(({ state }) => state.location.org)?.state.location.org;
  const named =
    add && (await findNamed(pairs.holder, holders, org, { ...options, add: requireSome(add, "add") }, progress));

  const targets = [...byResource.values()];
  const edits = new Edits(files.data, pairs.deployed);
  const kept = [...edits.keep(found.drifted)].flatMap(([{ target, findings }, verdicts]) =>
    findings.slice(0, 1).flatMap(({ subject }) => verdicts.map((verdict) => ({ ...verdict, subject, target }))),
  );
  for (const target of targets) target.inputs = edits.newNames.respell(target.place.kind, target.inputs);
  const added = named ? new Additions(targets).add(named.items) : [];
  const notes = rewrite(files, targets, edits);
  const changes = files.changes();
  if (yes) save(changes);

  const stays = ({ target }: { target?: Target }): boolean => !isGone(target);
  const findings = [...kept, ...added, ...found.findings.filter(stays)].map(({ target, ...finding }): Finding => {
    const file = target && files.pathOf(fileOf(target));
    return { ...finding, ...(file && { details: { file } }) };
  });
  const undeployed = files.data.resources.length - pairs.deployed.size;
  return {
    command: "sync",
    targets: [stack.name],
    clean: "Nothing to keep",
    sides: ["files", "live"],
    checked: found.checked,
    findings: inOrder(findings, Object.values(RULES)).map((each) => ({
      ...each,
      rule: (yes && SAVED.get(each.rule)) || each.rule,
    })),
    notChecked: [...found.notChecked.filter(stays), ...(named?.notChecked ?? [])]
      .map(({ subject, fields, reason }) => ({ subject, fields, reason }))
      .sort(bySubject),
    notes: [
      ...session.notices,
      ...(undeployed > 0
        ? [`Left as they are, as the state lacks them: ${count(undeployed, "resource")} of the files.`]
        : []),
      ...notes,
      ...fileNotes(changes, yes),
    ],
  };
}

/** In memory. Returns notes. */
function rewrite(files: DataFiles, targets: Target[], { renamed, newNames }: Edits): string[] {
  try {
    const pass = new Pass(files, files.data);
    rewriteReferences(pass, targets, newNames);
    for (const step of [rename, moveFile]) {
      for (const target of renamed) if (target.declared) step(pass, target, target.declared);
    }
    return converge(files, renamed.size > 0 ? files.readBack() : files.data, targets);
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    throw new CharterError(
      `nothing was written. Fix this by hand, or keep a part with ${option("only")}. With the edits, ${error.message}`,
    );
  }
}

function fileNotes(changes: FileChange[], isSaved = false): string[] {
  if (changes.length === 0) return [];
  const names = changes.map(({ before, after }) => {
    if (!before || !after) return after ? `${after.file} (new)` : `${before?.file ?? ""} (removed)`;
    return before.file === after.file ? after.file : `${after.file} (was ${before.file})`;
  });
  return isSaved
    ? [
        `Wrote ${listed(names.sort())}. Review and commit them, and run \`pulumi up --refresh\` to bring the state up to date.`,
      ]
    : [`${option("yes")} writes ${listed(names.sort())}.`];
}
