import { z } from "zod";
import { path } from "../../api/path";
import { asList, setKind, type LiveEntry, type PartialList } from "../../provider/builders/set";
import type { Context } from "../../provider/context";
import type { Effect } from "../../provider/effects";
import { field, repositoryRef } from "../../provider/fields";
import type { InputsOf } from "../../provider/kind";
import { sameName } from "../../provider/location";
import { repositories } from "../../provider/referent";
import { notApplicable } from "../../provider/refusal";
import { readSelection } from "../../provider/selection";
import { appRef, apps, installations } from "./apps";

const inputs = {
  app: field(appRef, "The App, by its slug or id. It must be installed on the organization.", {
    identity: "fixed",
    caseless: true,
    refersTo: apps,
  }),
  repositories: field(
    z.array(repositoryRef).min(1, "must have a repository, as an installation cannot be without one"),
    "The repositories that the App can access.",
    { unordered: true, caseless: true, refersTo: repositories },
  ),
};
type Inputs = InputsOf<typeof inputs>;

interface Grant extends LiveEntry<undefined> {
  id: number;
  /** Whether the installation has more than this list shows, by the time of a removal. */
  hasCompany: boolean;
}

/** The path of the installation's selected repositories. */
async function selectionPath({ app }: Inputs, context: Context): Promise<string> {
  const installed = await installations(context).all();
  const appId = await context.refs(apps).idOf(app);
  const installation = installed.find(({ app_id }) => app_id === appId);
  if (!installation) {
    throw notApplicable("The App is not installed on the organization. Check its slug, or install it first.");
  }
  // The server would accept each addition without effect, and refuse each removal.
  if (installation.repository_selection === "all") {
    throw notApplicable(
      "The App can access all repositories, so its list cannot be managed. " +
        'Choose "Only select repositories" in the settings of its installation.',
    );
  }
  return path`/user/installations/${installation.id}/repositories`;
}

async function list(context: Context, declared: Inputs): Promise<PartialList<Grant>> {
  const { seen, hidden } = await readSelection(await selectionPath(declared, context), context);
  // Listed repositories are added before any is removed. A delete lists none.
  const hasCompany = "repositories" in declared || hidden !== undefined;
  return {
    entries: seen.map(({ id, name }) => ({ input: "repositories", id, name, value: undefined, hasCompany })),
    hidden,
    mayHide: async ({ name }) => !(await context.repositories.find(name)),
  };
}

export const appRepositories = setKind({
  name: "AppRepositories",
  description:
    "The repositories that an installed GitHub App can access.\n\n" +
    "The installation must have selected repositories. If someone gives it all of them, the resource is stuck and " +
    "`charter drift` reports it, as only the web interface can undo that. Its last repository is never removed.\n\n" +
    "GitHub takes only an owner's classic token here. If the stack runs with another credential, give this resource " +
    "a `connection` that has one.",
  scope: "org",
  inputs,
  access: () => ({ permissions: [], scope: "repo", secondScope: "read:org" }),
  entries: { repositories: asList },
  effects: ({ inputs: { app }, edits }) =>
    edits.map(({ before, after }): Effect => {
      const who = app === undefined ? "an App" : `app ${app}`;
      return { is: after ? "gains" : "loses", who, what: `access to ${String((after ?? before)?.name)}` };
    }),

  async parents(context) {
    const selected = (await installations(context).all()).filter((each) => each.repository_selection !== "all");
    return selected.map(({ app_slug }) => ({ app: app_slug }));
  },
  list,
  protects: ({ hasCompany }, step) =>
    !hasCompany && step.others.length === 0 && "it is the App's last repository. Uninstall the App to end its access",
  refuses: async ({ name }, _step, context) =>
    !sameName((await context.repositories.get(name)).owner, context.org) && "it belongs to another owner",

  async add({ name }, context, declared) {
    const { id } = await context.repositories.get(name);
    await context.api.put((await selectionPath(declared, context)) + path`/${id}`);
    return undefined;
  },
  async remove({ id }, context, declared) {
    await context.api.delete((await selectionPath(declared, context)) + path`/${id}`);
  },
});
