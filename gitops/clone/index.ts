import { path } from "../../api/path";
import { settingName } from "../../api/settings";
import { Context } from "../../provider/context";
import { planOf } from "../../provider/plans";
import type { Repository } from "../../provider/repositories";
import type { Session } from "../../provider/session";
import type { Snapshot } from "../../sandbox";
import { bookkeeping } from "../../sandbox/core/state";
import { credentials } from "../../sandbox/kit";
import { copy } from "../../sandbox/model/copy";
import { openState } from "../../sandbox/snapshot";
import type { Progress } from "../progress";
import { addFormerName, copyAccount, enterpriseNamed } from "./accounts";
import { codeSecurityPart } from "./code-security";
import { managementPart } from "./instance";
import { advisoryPart, licensePart } from "./platform";
import { filePart, workflowPart } from "./repository";
import { hostedRunnerPart, runnerGroupPart, runnerPart } from "./runners";
import { entryParts, environmentPart, webhookPart } from "./secrets";
import { orgSettingParts, repoSettingParts } from "./settings";
import { Source, type Declared, type Owner, type Part, type Unread } from "./source";
import { groupLinkPart } from "./teams";

export type { Declared, Unread } from "./source";

/** What the sandbox makes gets an id above this, and so none that the server has given out. */
const FIRST_OWN_ID = 10 ** 12;

const ORG_PARTS = [
  ...entryParts,
  webhookPart,
  groupLinkPart,
  codeSecurityPart,
  ...orgSettingParts,
  runnerGroupPart,
  runnerPart,
  hostedRunnerPart,
  advisoryPart,
  licensePart,
];
export const REPO_PARTS = [...entryParts, environmentPart, ...repoSettingParts, runnerPart, workflowPart, filePart];

export interface Named {
  name: string;
  connection?: string;
}

export interface OrgOrder extends Named {
  /** Those whose settings are copied. The others are only listed. */
  repositories: Repository[];
  /** In those repositories, only what these kinds use. */
  kinds?: string[];
  declared?: Declared[];
  /** Repository ids by former names. */
  formerNames?: Map<string, number>;
}

/** What to copy from one server. */
export interface Order {
  orgs: OrgOrder[];
  enterprises?: Named[];
  /** The connection whose management API to copy. */
  management?: Pick<Named, "connection">;
}

export interface Clone {
  snapshot: Snapshot;
  unread: Unread[];
}

/** Copies settings into the state of a sandbox, with their ids and stamps. It only reads. */
export async function clone(session: Session, order: Order, progress?: Progress): Promise<Clone> {
  const { orgs, enterprises = [], management } = order;
  const { world, snapshot } = openState();
  world.state(bookkeeping).lastId = FIRST_OWN_ID;
  const unread: Unread[] = [];
  const sourceFor = (connection?: string, org?: string): Source =>
    new Source(new Context(session, { connection, org }), world, unread);

  for (const { name } of enterprises) enterpriseNamed(world, name);
  const copied = new Map<Part, number[]>(REPO_PARTS.map((part) => [part, []]));
  for (const org of orgs) await copyOrg(sourceFor(org.connection, org.name), org, copied, progress);
  for (const { name, connection } of enterprises) {
    const owner = { id: enterpriseNamed(world, name).id, name, path: path`/enterprises/${name}`, declared: [] };
    await sourceFor(connection).take(codeSecurityPart, owner);
  }
  for (const [part, except] of copied) {
    const reason = part === filePart ? "files are no settings." : "it belongs to a repository that was left out.";
    const gaps = part.paths.map((path) => ({ path: `/repositories/*${path}`, exact: part.exact, except, reason }));
    world.state(copy).gaps.push(...gaps);
  }

  const main = sourceFor((orgs[0] ?? enterprises[0] ?? management)?.connection);
  const instance: Owner = { id: 0, name: "the server", path: "", declared: [] };
  if (management) await sourceFor(management.connection).take(managementPart, instance);
  else main.leaveOut(managementPart, instance, { reason: `it was made without ${settingName("manageUrl")}.` });

  const { dialect = "service", serverVersion } = main.context.api.transport;
  // Left out, the credentials are made anew, with an App in each organization.
  const { [credentials.name]: blank, ...slices } = snapshot().slices;
  const edition = serverVersion === undefined ? "all" : "server";
  const plan = orgs[0] && serverVersion === undefined ? await planOf(main.context.api, orgs[0].name) : undefined;
  return { snapshot: { version: 1, now: main.context.serverTime, dialect, edition, plan, slices }, unread };
}

async function copyOrg(
  source: Source,
  order: OrgOrder,
  copied: Map<Part, number[]>,
  progress?: Progress,
): Promise<void> {
  const { repositories, kinds, declared = [], formerNames = [] } = order;
  const { id, login: name } = await copyAccount(source, order.name);
  for (const [formerName, repositoryId] of formerNames) addFormerName(source.world, repositoryId, formerName);

  const wanted = REPO_PARTS.filter((part) =>
    kinds ? part.kinds?.some((kind) => kinds.includes(kind)) : part !== filePart,
  );
  progress?.start(`Copying ${name}`, ORG_PARTS.length + wanted.length * repositories.length);
  const take = async (parts: Part[], owner: Owner): Promise<void> => {
    await Promise.all(parts.map((part) => source.take(part, owner).then(() => progress?.tick())));
  };
  // A repository's settings are stored as they differ from these, so these come first.
  await take(ORG_PARTS, { id, name, path: path`/orgs/${name}`, declared: declared.filter((each) => !each.repository) });
  await Promise.all(
    repositories.map((repository) => {
      const own = declared.filter((each) => each.repository?.id === repository.id);
      for (const part of wanted) copied.get(part)?.push(repository.id);
      return take(wanted, {
        id: repository.id,
        name: repository.name,
        path: repository.path,
        declared: own,
        repository,
      });
    }),
  );
}
