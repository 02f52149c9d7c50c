import { CharterError } from "../../api/errors";
import { rebind } from "../../provider/locate";
import type { Session } from "../../provider/session";
import { claimsOf, type Holder } from "../claims";
import { handleOf } from "../report/subjects";
import { listableKinds, orgOf, repositoriesOf } from "../scope";
import { option, type ScopeOptions } from "../options";
import { announceLeftOut, declaredIn, namedKinds, selectKinds } from "../selection";
import type { Stack, StackResource } from "../stacks";
import { checkConnection, type Check } from "./connection";
import { needsOfResources, needsOfScope, type Need } from "./needs";
import { judge, type Verdict } from "./verdicts";

/** What was found of one server and credential. */
export interface Examination {
  /** Whose needs these are. */
  title: string;
  checks: Check[];
  needs: Need[];
  /** Empty after a check that failed. */
  verdicts: Verdict[];
  /** Whether the kinds are in use, so that one which the server lacks is a finding. */
  inUse: boolean;
  /** Resources that could not be looked at, each with the reason. */
  unchecked: string[];
}

/** One examination for each connection that the stack uses. */
export function examineStack({ stack, session }: Holder, options: ScopeOptions): Promise<Examination[]> {
  const connectionOf = ({ state }: StackResource): string | undefined => state.inputs.connection as string | undefined;
  const connections =
    stack.resources.length > 0
      ? [...new Set(stack.resources.map((each) => connectionOf(each) ?? ""))].sort().map((name) => name || undefined)
      : [undefined];
  const examinations = connections.map(async (connection, index): Promise<Examination> => {
    const resources = stack.resources.filter((resource) => connectionOf(resource) === connection);
    const org =
      options.org ??
      resources.find(({ state }) => state.location.org)?.state.location.org ??
      repositoryOwner(resources);
    const needs = needsOfResources(session, resources);
    const title = `The stack ${stack.name}${connection ? `, connection ${connection}` : ""}`;
    const unreadable = index > 0 ? [] : stack.unreadable.map(({ kind, name, reason }) => `${kind} ${name}: ${reason}`);
    const base = { title, needs, inUse: true, verdicts: [], unchecked: unreadable };
    const misdirected = await bindingCheck(session, resources);
    if (misdirected) return { ...base, checks: [misdirected] };

    const api = session.client(connection, { org });
    // The management API has a login of its own.
    const tokenless = needs.length > 0 && needs.every(({ access }) => access.credential);
    const { checks, grant } = tokenless
      ? { checks: [], grant: {} }
      : await checkConnection(api, org ?? api.settings.org);
    if (!grant) return { ...base, checks };
    const [verdicts, { doubts }] = await Promise.all([
      Promise.all(needs.map((need) => judge(need, grant, api))),
      claimsOf([{ stack: { ...stack, resources }, session }]),
    ]);
    return { ...base, checks, verdicts, unchecked: [...unreadable, ...doubts.map((d) => `${d.label}: ${d.reason}`)] };
  });
  return Promise.all(examinations);
}

/** An App's installation is on the owner of a repository that is named in full. */
function repositoryOwner(resources: StackResource[]): string | undefined {
  const named = resources.map(({ state }) => String(state.inputs.repository)).find((name) => name.includes("/"));
  return named?.split("/")[0];
}

/** Where the settings point to another server than the state does, the credential is not sent there. */
async function bindingCheck(session: Session, resources: StackResource[]): Promise<Check | undefined> {
  try {
    for (const resource of resources) await rebind(handleOf(session, resource), resource.state);
    return undefined;
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { topic: "Settings", verdict: "failed", text: error.message };
  }
}

/** Without a stack: the kinds that `charter export` would read, or those named. */
export async function examineScope(
  session: Session,
  options: ScopeOptions,
  stacks: Stack[] = [],
): Promise<Examination> {
  const candidates = options.kinds === undefined ? listableKinds(options) : namedKinds(options.kinds);
  const { kinds, covers, leftOut } = selectKinds(candidates, options, declaredIn(stacks));
  const org = orgOf(session, options);
  announceLeftOut(session.runtime.announce, leftOut);
  const title =
    options.kinds === undefined ? `The kinds that can be exported from ${org}` : `The kinds named, in ${org}`;
  const api = session.client(undefined, { org });
  const { checks, grant, isPersonal } = await checkConnection(api, org);
  const needsOrg = kinds.some(({ scope }) => scope === "org" || scope === "owner") || options.repositories === true;
  if (isPersonal && needsOrg) {
    const text = `${org} has no organization settings. Name kinds of repositories with ${option("kinds")}, and repositories with ${option("repositories")}.`;
    return {
      title,
      checks: [...checks, { topic: "Scope", verdict: "failed", text }],
      needs: [],
      verdicts: [],
      inUse: false,
      unchecked: [],
    };
  }
  const repositories =
    grant && options.repositories !== undefined ? await repositoriesOf(session, org, options.repositories) : [];
  const needs = needsOfScope(session, { org, kinds, covers, repositories });
  const verdicts = grant ? await Promise.all(needs.map((need) => judge(need, grant, api))) : [];
  return { title, checks, needs, verdicts, inUse: false, unchecked: [] };
}
