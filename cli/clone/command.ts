import { CharterError } from "../../api/errors";
import { login } from "../../provider/fields";
import type { Snapshot } from "../../sandbox";
import { Progress } from "../../gitops/progress";
import { inTerminal } from "../terminal";
import { repositoriesOf } from "../../gitops/scope";
import { sessionFor, type SettingsSource } from "../../gitops/stacks/session";
import { clone, REPO_PARTS } from "../../gitops/clone";
import { summarize } from "../../gitops/clone/unread";

/** Copies from the server of the settings, and says what the copy lacks. The exit code is 1 if a read was refused. */
export function cloneOrg(
  name: string,
  repos: true | string[] | undefined,
  source: SettingsSource = {},
): Promise<Snapshot> {
  if (!login.safeParse(name).success) throw new CharterError("--clone must be a login, such as acme.");
  return inTerminal(async (callbacks) => {
    const progress = new Progress(callbacks);
    const { announce } = progress;
    const session = await sessionFor(source, {}, { announce });
    const { baseUrl, manageUrl } = session.settings();
    const repositories = repos === undefined ? [] : await repositoriesOf(session, name, repos);
    if (repositories.length > 1) {
      const requests = (repositories.length * REPO_PARTS.length).toLocaleString("en");
      announce(`Copying ${repositories.length} repositories takes about ${requests} requests.`);
    }
    const order = { orgs: [{ name, repositories }], ...(manageUrl && { management: {} }) };
    const { snapshot, unread } = await clone(session, order, progress);

    announce(`Copied ${name} from ${baseUrl}. The values of secrets, and webhook secrets, cannot be read.`);
    if (repos === undefined) announce("The settings of repositories were left out. --repos adds them.");
    for (const { label, reason } of summarize(unread)) announce(`Could not read ${label}: ${reason}`);
    if (unread.length > 0) {
      announce("The copy refuses requests for what could not be read.");
      process.exitCode = 1;
    }
    return snapshot;
  });
}
