import { rmSync } from "node:fs";
import { CharterError } from "../../api/errors";
import { knownSecrets } from "../../api/masking";
import { printable } from "../../api/text";
import { describeGaps, describeItem, section } from "../listing";
import { option, type CommonOptions, type Limit } from "../options";
import { Progress } from "../progress";
import type { Status } from "../report/model";
import { count } from "../report/wording";
import { deleteAll } from "./delete";
import { requirePrunable, requireWithin } from "./guards";
import { fingerprintOf, readList, requireReplaceable, saveList } from "./list";
import { findPrunable, type SearchOptions, type SearchResult } from "./search";

export interface PruneOptions extends CommonOptions, SearchOptions {
  /** The file that holds the list between the two runs. */
  list: string;
  /** For each kind. */
  maxDeletes: Limit;
  /** Delete what is on the list and still unmanaged. Without it, the list is only saved. */
  yes?: boolean;
  /** Receives the result piece by piece, so that an interrupted run has reported what it deleted. */
  onOutput: (text: string) => void;
}

type Print = (...paragraphs: string[][]) => void;

/** Lists, or deletes, the objects of the kinds named that no stack declares. */
export async function prune(options: PruneOptions): Promise<Status> {
  if (options.kinds === undefined)
    throw new CharterError(`name what to prune, such as ${option("kinds")} OrgVariable.`);
  requirePrunable(options.kinds);
  const print: Print = (...paragraphs) => options.onOutput(knownSecrets().mask(paragraphs.flat().join("\n\n")));
  return (options.yes ? deleteListed : listPrunable)(options, new Progress(options), print);
}

function skipped({ ignored, needed, unreadable, unavailable }: SearchResult): string[] {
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

async function listPrunable(options: PruneOptions, progress: Progress, print: Print): Promise<Status> {
  await requireReplaceable(options.list);
  const found = await findPrunable(options, progress);
  const { prunable, origin, items, unreadable } = found;
  // Also when it is empty or too long, so that no earlier list is left to be confirmed.
  saveList(options.list, origin, prunable);
  if (prunable.length === 0) {
    print([`Found nothing to prune in ${origin.org}.`], skipped(found));
    return unreadable.length > 0 ? "incomplete" : "clean";
  }
  const heading = `${count(prunable.length, "object")} of ${origin.org} on ${origin.server} that no stack declares:`;
  print(section(heading, prunable.map(describeItem)), skipped(found), [
    `Saved the list as ${printable(options.list)}.`,
  ]);
  requireWithin(options.maxDeletes, prunable, items);
  print([`Nothing was deleted. To delete these for good, run the same command with ${option("yes")}.`]);
  return "findings";
}

async function deleteListed(options: PruneOptions, progress: Progress, print: Print): Promise<Status> {
  const saved = await readList(options.list);
  const found = await findPrunable(options, progress, saved);
  const listed = new Set(saved.objects.map(({ fingerprint }) => fingerprint));
  const toDelete = found.prunable.filter((item) => listed.has(fingerprintOf(item)));
  requireWithin(options.maxDeletes, toDelete, found.items);

  let failures = 0;
  await deleteAll(found.session, toDelete, (item, failure) => {
    if (failure !== undefined) failures++;
    print([failure === undefined ? `Deleted ${describeItem(item)}` : `Failed: ${describeItem(item)}: ${failure}`]);
  });
  const deleted = new Set(toDelete.map(fingerprintOf));
  const spared = saved.objects.filter(({ fingerprint }) => !deleted.has(fingerprint));
  const unlisted = found.prunable.filter((item) => !listed.has(fingerprintOf(item)));
  print(
    [`Deleted ${toDelete.length - failures} of the ${count(saved.objects.length, "object")} on the list.`],
    section(
      "Not deleted, because it is now declared, ignored, recreated, gone or not visible:",
      spared.map(({ object }) => printable(object)),
    ),
    section("Not deleted, because it is not on the list:", unlisted.map(describeItem)),
    skipped(found),
  );
  if (failures > 0 || found.unreadable.length > 0) return "incomplete";
  rmSync(options.list);
  return "clean";
}
