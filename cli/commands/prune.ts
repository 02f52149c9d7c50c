import { rmSync } from "node:fs";
import { Option, type Command } from "commander";
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { describeGaps, describeItem, section } from "../../gitops/listing";
import { count } from "../../gitops/report/wording";
import { parseDeleteLimit, type DeleteLimit } from "../../gitops/plan/removals";
import { withProgress, type Progress } from "../progress";
import { deleteAll } from "../../gitops/prune/delete";
import { requirePrunable, requireWithin } from "../../gitops/prune/guards";
import { fingerprintOf, readList, requireReplaceable, saveList } from "../../gitops/prune/list";
import { survey, type Survey, type SurveyFlags } from "../../gitops/prune/survey";
import { addIgnoreFlag, addScopeFlags } from "../scope-flags";
import { addStackOptions } from "../../gitops/stacks";

interface PruneFlags extends SurveyFlags {
  list: string;
  maxDeletes: DeleteLimit;
  yes?: boolean;
}

function print(...parts: string[][]): void {
  console.log(parts.flat().join("\n\n"));
}

function passedOver({ ignored, needed, unreadable, unavailable }: Survey): string[] {
  return [
    ...(ignored.length > 0 ? [`Ignored ${count(ignored.length, "object")}.`] : []),
    ...section(
      "Kept, as a resource refers to it:",
      needed.map(({ item, by }) => `${describeItem(item)}, for ${by}`),
    ),
    ...section("Skipped, as it could not be read:", describeGaps(unreadable)),
    ...section("Not available here:", describeGaps(unavailable)),
  ];
}

async function propose(flags: PruneFlags, progress: Progress): Promise<number> {
  await requireReplaceable(flags.list);
  const found = await survey(flags, progress);
  const { loose, origin, items, unreadable } = found;
  // Also when it is empty or too long, so that no earlier list is left for --yes.
  saveList(flags.list, origin, loose);
  if (loose.length === 0) {
    print([`Found nothing to prune in ${origin.org}.`], passedOver(found));
    return unreadable.length > 0 ? 1 : 0;
  }
  const heading = `${count(loose.length, "object")} of ${origin.org} on ${origin.server} that no stack declares:`;
  print(section(heading, loose.map(describeItem)), passedOver(found), [`Saved the list as ${printable(flags.list)}.`]);
  requireWithin(flags.maxDeletes, loose, items);
  console.log("Nothing was deleted. To delete these for good, run the same command with --yes.");
  return 2;
}

async function carryOut(flags: PruneFlags, progress: Progress): Promise<number> {
  const saved = await readList(flags.list);
  const found = await survey(flags, progress, saved);
  const listed = new Set(saved.objects.map(({ fingerprint }) => fingerprint));
  const doomed = found.loose.filter((item) => listed.has(fingerprintOf(item)));
  requireWithin(flags.maxDeletes, doomed, found.items);

  let failures = 0;
  await deleteAll(found.session, doomed, (item, failure) => {
    if (failure !== undefined) failures++;
    console.log(failure === undefined ? `Deleted ${describeItem(item)}` : `Failed: ${describeItem(item)}: ${failure}`);
  });
  const going = new Set(doomed.map(fingerprintOf));
  const spared = saved.objects.filter(({ fingerprint }) => !going.has(fingerprint));
  const unlisted = found.loose.filter((item) => !listed.has(fingerprintOf(item)));
  print(
    [`Deleted ${doomed.length - failures} of the ${count(saved.objects.length, "object")} on the list.`],
    section(
      "Left alone, as it is now declared, ignored, made anew, gone or out of sight:",
      spared.map(({ object }) => printable(object)),
    ),
    section("Left alone, as it is not on the list:", unlisted.map(describeItem)),
    passedOver(found),
  );
  if (failures > 0 || found.unreadable.length > 0) return 1;
  rmSync(flags.list);
  return 0;
}

export function configure(command: Command): void {
  command.description(
    "Delete the objects of the kinds named that no stack declares. A first run only saves the list, and exits with 2 " +
      "if there is anything on it. Give every stack that manages the organization.",
  );
  addIgnoreFlag(addScopeFlags(addStackOptions(command)))
    .option("--list <file>", "where the list is kept", "charter-prune.json")
    .option("--yes", "delete what is on the list and still unmanaged")
    .addOption(
      new Option("--max-deletes <limit>", "the most of one kind to delete: a number or a percentage")
        .argParser(parseDeleteLimit)
        .default(parseDeleteLimit("25%"), "25%"),
    )
    .option("--allow-empty", "go on although a state holds nothing of the organization")
    .action(async (flags: PruneFlags) => {
      if (flags.kinds === undefined) throw new CharterError("name what to prune, such as --kinds OrgVariable.");
      requirePrunable(flags.kinds);
      process.exitCode = await withProgress((progress) => (flags.yes ? carryOut : propose)(flags, progress));
    });
}
