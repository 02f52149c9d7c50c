import { variableName, type Environment, type Settings } from "../../api/settings";
import type { Session } from "../../provider/session";
import { startSandbox, type Sandbox } from "../../sandbox";
import { clone, type CloneScope, type Unread } from "../clone";
import type { Progress } from "../progress";

/** The sandboxes that stand in for the servers and their management APIs, by the real URLs. */
export class Copies {
  readonly servers = new Map<string, Sandbox>();
  readonly managementApis = new Map<string, Sandbox>();
  readonly unread: Unread[] = [];
  private scopes = new Map<string, CloneScope>();

  constructor(private readonly connections: Settings[]) {}

  get sandboxes(): Sandbox[] {
    return [...this.servers.values(), ...this.managementApis.values()];
  }

  /** This is the only step of a rehearsal that uses the real credentials, and it only reads. */
  async build(session: Session, scopes: Map<string, CloneScope>, progress: Progress): Promise<void> {
    this.scopes = scopes;
    const start = async (scope: CloneScope): Promise<Sandbox> => {
      const { snapshot, unread } = await clone(session, scope, progress);
      this.unread.push(...unread);
      return startSandbox({ snapshot, quota: { core: Number.MAX_SAFE_INTEGER, graphql: 2 ** 31 - 1 } });
    };
    for (const { baseUrl } of this.connections) {
      if (!this.servers.has(baseUrl)) this.servers.set(baseUrl, await start(scopes.get(baseUrl) ?? { orgs: [] }));
    }
    for (const { connection, manageUrl, managePassword } of this.connections) {
      if (!manageUrl || !managePassword || this.managementApis.has(manageUrl)) continue;
      this.managementApis.set(manageUrl, await start({ orgs: [], management: { connection } }));
    }
  }

  /** Settings that point every connection at its sandbox, with the same types of credential as it really has. */
  get env(): Environment {
    const variables = this.connections.flatMap((real) => {
      const server = this.servers.get(real.baseUrl);
      const management = this.managementApis.get(real.manageUrl ?? "");
      // A copy without an organization has no App.
      const app = real.app && this.scopes.get(real.baseUrl)?.orgs.length ? server?.app : undefined;
      const settings = {
        baseUrl: server?.url,
        token: real.token !== undefined || (real.app && !app) ? server?.token : undefined,
        appId: app && String(app.id),
        appPrivateKey: app?.privateKey,
        clientId: real.clientId && server?.oauth.clientId,
        clientSecret: real.clientSecret && server?.oauth.clientSecret,
        manageUrl: management?.manageUrl,
        managePassword: real.managePassword && management?.env.CHARTER_MANAGE_PASSWORD,
      };
      return Object.entries(settings).map(([key, value]) => [variableName(key, real.connection), value] as const);
    });
    return { ...Object.fromEntries(variables), CHARTER_ONLY_URLS: this.sandboxes.map(({ url }) => url).join(",") };
  }

  /** Shortens URLs in a message to paths, as the sandboxes' addresses mean nothing after the rehearsal. */
  withoutAddresses(text: string): string {
    return this.sandboxes.reduce((rest, { url }) => rest.replaceAll(`${url}/`, "/"), text);
  }

  async close(): Promise<void> {
    await Promise.all(this.sandboxes.map((sandbox) => sandbox.close()));
  }
}
