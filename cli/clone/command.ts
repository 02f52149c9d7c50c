import { CharterError } from "../../api/errors";
import { login } from "../../provider/fields";
import type { Snapshot } from "../../sandbox";
import { withLongRead, type LongRead } from "../../gitops/long-read";
import type { LongReadOptions } from "../../gitops/options";
import { Progress } from "../../gitops/progress";
import { inTerminal } from "../terminal";
import { listableKinds, repositoriesOf } from "../../gitops/scope";
import { announceLeftOut, selectKinds } from "../../gitops/selection";
import { sessionFor, type SettingsSource } from "../../gitops/stacks/session";
import { clone, requestsPerRepository } from "../../gitops/clone";
import { summarize } from "../../gitops/clone/unread";

/** Copies from the server of the settings, and says what the copy lacks. The exit code is 1 if a read was refused. */
export function cloneOrg(
  name: string,
  { repos, all, ...reading }: LongReadOptions & { repos?: true | string[]; all?: boolean },
  source: SettingsSource = {},
): Promise<Snapshot> {
  if (!login.safeParse(name).success) throw new CharterError("--clone must be a login, such as acme.");
  const copy = async (progress: Progress, read: LongRead): Promise<Snapshot> => {
    const { announce } = progress;
    const session = await sessionFor(source, {}, read.runtime);
    const { baseUrl, manageUrl } = session.settings();
    const repositories = repos === undefined ? [] : await repositoriesOf(session, name, repos);
    const { covers, leftOut } = selectKinds(listableKinds({ repositories: repos }), { all });
    announceLeftOut(announce, leftOut);
    const requests = repositories.length * requestsPerRepository(covers);
    if (repositories.length > 1) {
      announce(`Copying ${repositories.length} repositories takes about ${requests.toLocaleString("en")} requests.`);
    }
    read.begin(session, { org: name, repositories }, requests);
    const scope = { orgs: [{ name, repositories }], covers, ...(manageUrl && { management: {} }) };
    const { snapshot, unread } = await clone(session, scope, progress);
    read.requireUninterrupted();
    read.end().forEach(announce);

    announce(`Copied ${name} from ${baseUrl}. The values of secrets, and webhook secrets, cannot be read.`);
    if (repos === undefined) announce("The settings of repositories were left out. --repos adds them.");
    for (const { label, reason } of summarize(unread)) announce(`Could not read ${label}: ${reason}`);
    if (unread.length > 0) {
      announce("The copy refuses requests for what could not be read.");
      process.exitCode = 1;
    }
    return snapshot;
  };
  return inTerminal((callbacks) => {
    const progress = new Progress(callbacks);
    return withLongRead("clone", { ...reading, all, repositories: repos }, progress, (read) => copy(progress, read));
  });
}
