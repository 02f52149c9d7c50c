import { variableName, type Environment, type Settings } from "../../api/settings";
import type { Session } from "../../provider/session";
import { startSandbox, type Sandbox } from "../../sandbox";
import { accounts } from "../../sandbox/kit";
import { clone, type Order, type Unread } from "../clone";
import type { Progress } from "../progress";

/** The sandboxes that stand in for the servers and their management APIs, by the real URLs. */
export class Stage {
  readonly servers = new Map<string, Sandbox>();
  readonly consoles = new Map<string, Sandbox>();
  readonly unread: Unread[] = [];

  constructor(private readonly connections: Settings[]) {}

  get sandboxes(): Sandbox[] {
    return [...this.servers.values(), ...this.consoles.values()];
  }

  /** The only use of the real credentials, and it only reads. */
  async build(session: Session, orders: Map<string, Order>, progress: Progress): Promise<void> {
    const start = async (order: Order): Promise<Sandbox> => {
      const { snapshot, unread } = await clone(session, order, progress);
      this.unread.push(...unread);
      return startSandbox({ snapshot, quota: Number.MAX_SAFE_INTEGER });
    };
    for (const { baseUrl } of this.connections) {
      if (!this.servers.has(baseUrl)) this.servers.set(baseUrl, await start(orders.get(baseUrl) ?? { orgs: [] }));
    }
    for (const { connection, manageUrl, managePassword } of this.connections) {
      if (!manageUrl || !managePassword || this.consoles.has(manageUrl)) continue;
      this.consoles.set(manageUrl, await start({ orgs: [], management: { connection } }));
    }
  }

  /** The settings that send every connection here, each with the sandbox's credentials of the sorts that it has. */
  get env(): Environment {
    const variables = this.connections.flatMap((real) => {
      const server = this.servers.get(real.baseUrl);
      const management = this.consoles.get(real.manageUrl ?? "");
      // A copy without an organization has no App.
      const app = real.app && server?.state(accounts).orgs.length ? server.app : undefined;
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

  /** Makes a message speak of paths, as the sandboxes' addresses mean nothing afterwards. */
  withoutAddresses(text: string): string {
    return this.sandboxes.reduce((rest, { url }) => rest.replaceAll(`${url}/`, "/"), text);
  }

  async close(): Promise<void> {
    await Promise.all(this.sandboxes.map((sandbox) => sandbox.close()));
  }
}
