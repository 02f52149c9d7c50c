import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import type { Clock } from "./core/clock";
import type { Faults } from "./core/faults";
import type { Gateway } from "./core/gateway";
import type { Exchange, LoggedRequest } from "./core/log";
import { isCloud } from "./core/options";
import { type Headers, Refusal } from "./core/reply";
import { toRequest } from "./core/server";
import type { Service } from "./core/service";
import type { Slice, Snapshot, World } from "./core/state";
import { decode, encode } from "./core/wire";
import {
  ADMIN,
  ORG,
  type Org,
  type User,
  type Repository,
  type RepositoryOptions,
  accounts,
  addOrg,
  addRepository,
  findOrg,
  findOwner,
  findUser,
  getOrg,
  getOwner,
  getRepository,
  renameOrg,
  userNamed,
} from "./model/accounts";
import { installApp } from "./model/apps";
import { type Membership, type OrgRole, acceptInvitation, addMember } from "./model/people";
import { type Team, addTeam, directMembersOf, findTeam } from "./model/teams";
import {
  APP,
  MANAGE_PASSWORD,
  OAUTH,
  type Permissions,
  TOKEN,
  type TokenSort,
  credentials,
  newInstallation,
  revokeToken,
} from "./model/tokens";
import { branchesOf, git } from "./routes/contents/git";
import { hooks } from "./routes/webhooks/hooks";
import { storedSecret } from "./routes/secrets";
import { rotateKeys, seal } from "./routes/secrets/keys";

/** A limit that is left out does not apply. */
export interface TokenOptions {
  token: string;
  sort: TokenSort;
  /** Such as `{ organization_secrets: "read" }`. */
  permissions?: Permissions;
  /** Classic scopes, such as `admin:org`. */
  scopes?: string[];
  /** Names (`web`, `acme/web`) or ids. */
  repositories?: (string | number)[];
  /** The one organization, or personal account, that it reaches. An installation token defaults to `acme`. */
  org?: string;
  login?: string;
  /** In sandbox time. */
  expiresAt?: number;
  /** Organizations with single sign-on for which it has not been authorized. */
  unauthorizedFor?: string[];
}

export interface NewRepositoryOptions extends Omit<RepositoryOptions, "parentId" | "created_at"> {
  /** The owner: an organization, or a user from `addUser`. Default: `acme`. */
  org?: string;
  /** Without a commit or a branch, until a file is written. */
  empty?: boolean;
  /** The repository to fork, whose visibility and branches it starts with. */
  forkOf?: string | number;
}

export interface MemberOptions extends Omit<Membership, "role"> {
  /** Default: `acme`. */
  org?: string;
}

export interface NewTeamOptions extends Partial<Pick<Team, "description" | "privacy">> {
  /** Default: `acme`. */
  org?: string;
  /** A slug or an id. */
  parent?: string | number;
  /** Logins. */
  maintainers?: string[];
  members?: string[];
}

export interface CallResult<Body = unknown> {
  status: number;
  headers: Headers;
  /** JSON is parsed; anything else is a `Buffer`. */
  body: Body;
}

/** A running sandbox, and the controls that a test has over it. */
export class Sandbox {
  /** The API's base URL, prefix included. */
  readonly url: string;
  /** The same server under a second host name. */
  readonly aliasUrl: string;
  readonly token = TOKEN;
  readonly oauth = { ...OAUTH };
  readonly clock: Clock;
  /** Every API request that came over the network, in order of arrival. */
  readonly requests: LoggedRequest[];

  constructor(
    /** The origin under which `/manage/v1` and `/_sandbox` are served. */
    readonly manageUrl: string,
    readonly faults: Faults,
    private readonly service: Service,
    private readonly gateway: Gateway,
    /** Stops the server, ending any reply that hangs. */
    readonly close: () => Promise<void>,
  ) {
    this.url = manageUrl + service.settings.prefix;
    this.aliasUrl = this.url.replace("127.0.0.1", "localhost");
    this.clock = service.store.clock;
    this.requests = gateway.requests;
  }

  /** The environment variables that point the provider at this sandbox. */
  get env(): Record<`CHARTER_${"BASE_URL" | "TOKEN" | "ORG" | "MANAGE_URL" | "MANAGE_PASSWORD"}`, string> {
    return {
      CHARTER_BASE_URL: this.url,
      CHARTER_TOKEN: TOKEN,
      CHARTER_ORG: this.homeOrg()?.login ?? ORG,
      // The cloud has no management API, and an empty setting counts as unset.
      CHARTER_MANAGE_URL: isCloud(this.world.settings) ? "" : this.manageUrl,
      CHARTER_MANAGE_PASSWORD: MANAGE_PASSWORD,
    };
  }

  /** An App that is installed in every organization. */
  get app(): { id: number; privateKey: string; installationId: number } {
    const installationId = this.installationIn(this.homeOrg());
    if (installationId === undefined) throw new Error("The sandbox's App is not installed.");
    return { id: APP.id, privateKey: this.gateway.authenticator.appPrivateKey, installationId };
  }

  /** For the helpers that areas offer to their seeds and routes. */
  get world(): World {
    this.service.store.runDueSteps();
    return this.service.world;
  }

  /** The live data of a slice. */
  state<T>(slice: Slice<T>): T {
    return this.world.state(slice);
  }

  writes(): LoggedRequest[] {
    return this.requests.filter(({ isWrite }) => isWrite);
  }

  /** Requests that came while their caller had to wait. Those within `graceMs` of the refusal may have crossed it. */
  earlyRequests(graceMs = 0): LoggedRequest[] {
    return this.requests.filter(({ sinceToldToWaitMs = -1 }) => sinceToldToWaitMs >= graceMs);
  }

  clearLog(): void {
    this.requests.length = 0;
  }

  /** Calls the listener with each reply just before it is sent. Returns a function that stops this. */
  onExchange(listener: (exchange: Exchange) => void): () => void {
    this.gateway.listeners.add(listener);
    return () => void this.gateway.listeners.delete(listener);
  }

  /** Acts as an outside administrator: not logged, and free of faults, limits and quota. */
  async call<Body = unknown>(method: string, path: string, body?: unknown): Promise<CallResult<Body>> {
    const request = toRequest(method.toUpperCase(), path, this.manageUrl, JSON.stringify(body));
    const reply = encode(this.service.runAsOutsider(request));
    const content = decode(reply);
    return {
      status: reply.status,
      headers: reply.headers,
      body: (content instanceof Readable ? await buffer(content) : content) as Body,
    };
  }

  /**
   * Writes a secret from outside. An organization's keeps its visibility and grants, or is `private` if new,
   * unless `extraBody` gives a visibility.
   */
  async setSecret(path: string, plaintext: string, extraBody: Record<string, unknown> = {}): Promise<void> {
    const { key, key_id } = await this.must<{ key: string; key_id: string }>(
      "GET",
      path.replace(/[^/]*$/, "public-key"),
    );
    const sharing = path.startsWith("/orgs/") && !extraBody.visibility ? this.sharingOf(path) : {};
    await this.must("PUT", path, { encrypted_value: seal(plaintext, key), key_id, ...sharing, ...extraBody });
  }

  /** The opened value of the secret at an API path such as `/orgs/acme/actions/secrets/NAME`. */
  secretValue(path: string): string | undefined {
    return this.secretAt(path)?.value;
  }

  hookSecret(id: number | string): string | undefined {
    return this.state(hooks).find((hook) => hook.id === Number(id))?.config.secret || undefined;
  }

  /** Gives every scope a new key pair. Stored values stay. */
  rotateKeys(): void {
    rotateKeys(this.world);
  }

  /** Adds a token, or replaces the one with the same text. Returns the text. */
  addToken({ repositories, org, login, unauthorizedFor, ...token }: TokenOptions): string {
    const { world } = this;
    const isInstallation = token.sort === "installation";
    const owner = org === undefined ? (isInstallation ? this.homeOrg() : undefined) : getOwner(world, org);
    const repositoryIds = repositories?.map((key) => getRepository(world, key).id);
    revokeToken(world, token.token);
    world.state(credentials).tokens.push({
      ...token,
      login: login ?? (isInstallation ? APP.login : ADMIN),
      orgId: owner?.id,
      installationId: isInstallation ? this.installationIn(owner) : undefined,
      repositoryIds,
      unauthorizedOrgIds: unauthorizedFor?.map((each) => getOrg(world, each).id),
    });
    return token.token;
  }

  addOrg(login: string): Org {
    const org = addOrg(this.world, login);
    this.state(credentials).installations.push(newInstallation(this.world, org));
    return org;
  }

  /** The old login answers 404 and is free for `addOrg`. The paths of its repositories redirect. */
  renameOrg(login: string, newLogin: string): void {
    renameOrg(this.world, getOrg(this.world, login), newLogin);
  }

  /** A personal account. The App is installed on it unless `installApp` is false. */
  addUser(login: string, { installApp: hasApp = true }: { installApp?: boolean } = {}): User {
    const { world } = this;
    if (findOwner(world, login)) throw new Error(`The sandbox already has an account "${login}".`);
    const user = userNamed(world, login);
    if (hasApp) world.state(credentials).installations.push(newInstallation(world, getOwner(world, user.id)));
    return user;
  }

  /** Installs another App, on all repositories unless some are given. It has no credentials. */
  addApp(
    slug: string,
    { org, repositories }: { org?: string; repositories?: string[] } = {},
  ): { installationId: number } {
    const { world } = this;
    const { id, login } = getOrg(world, org ?? this.homeOrg()?.id);
    const ids = repositories?.map((name) => getRepository(world, `${login}/${name}`).id);
    return { installationId: installApp(world, id, slug, ids).id };
  }

  /** Makes someone a member with no invitation, or changes the role. The account is created if there is none. */
  addMember(login: string, role: OrgRole | "owner" = "member", { org, ...facts }: MemberOptions = {}): User {
    const { world } = this;
    const user = userNamed(world, login);
    const { id } = getOrg(world, org ?? this.homeOrg()?.id);
    Object.assign(addMember(world, id, user.id, role === "owner" ? "admin" : role), facts);
    return user;
  }

  /** Accepts the person's pending invitation to the organization. */
  acceptInvitation(login: string, org?: string): void {
    const { world } = this;
    const user = findUser(world, login);
    if (!user || !acceptInvitation(world, getOrg(world, org ?? this.homeOrg()?.id).id, user.id))
      throw new Error(`The sandbox has no pending invitation for "${login}".`);
  }

  /** The old login is free at once. */
  renameUser(login: string, newLogin: string): void {
    const user = findUser(this.world, login);
    if (!user) throw new Error(`The sandbox has no user "${login}".`);
    if ((findOwner(this.world, newLogin) ?? user).id !== user.id)
      throw new Error(`The sandbox already has an account "${newLogin}".`);
    user.login = newLogin;
  }

  /** Private unless told otherwise. */
  addRepository(name: string, { org, empty, forkOf, ...options }: NewRepositoryOptions = {}): Repository {
    const { world } = this;
    const parent = forkOf === undefined ? undefined : getRepository(world, forkOf);
    if (parent && empty) throw new Error("A fork cannot be empty.");
    const forked = parent && {
      parentId: parent.id,
      visibility: parent.visibility,
      default_branch: parent.default_branch,
    };
    const repo = addRepository(world, getOwner(world, org ?? this.homeOrg()?.id), name, { ...forked, ...options });
    if (parent ?? empty) {
      const branches = parent ? branchesOf(world, parent) : [];
      world.state(git).branches[repo.id] = branches.map(({ name, head }) => ({
        name,
        head,
        protected: false,
        formerNames: [],
      }));
    }
    return repo;
  }

  /** Closed unless told otherwise. */
  addTeam(name: string, { org, parent, maintainers = [], members = [], ...options }: NewTeamOptions = {}): Team {
    const { world } = this;
    const orgId = getOrg(world, org ?? this.homeOrg()?.id).id;
    const parentId = parent === undefined ? null : this.team(parent, org).id;
    const team = addTeam(world, orgId, name, { ...options, parentId });
    for (const login of [...members, ...maintainers]) {
      directMembersOf(world, team)[userNamed(world, login).id] = maintainers.includes(login) ? "maintainer" : "member";
    }
    return team;
  }

  /** By slug or id. */
  team(key: string | number, org?: string): Team {
    const team = findTeam(this.world, getOrg(this.world, org ?? this.homeOrg()?.id).id, key);
    if (!team) throw new Error(`The sandbox has no team "${key}".`);
    return team;
  }

  /** By `web`, `acme/web` or id. */
  repository(key: string | number): Repository {
    return getRepository(this.world, key);
  }

  /** The whole state as JSON, secret values included. */
  snapshot(): Snapshot {
    return this.service.store.snapshot();
  }

  /** Back to the state at the start, with no log, faults or spent limits. The clock runs on. */
  reset(): void {
    this.service.reset();
    this.gateway.reset();
  }

  private homeOrg(): Org | undefined {
    return findOrg(this.world, ORG) ?? this.state(accounts).orgs[0];
  }

  private installationIn(org: Org | undefined): number | undefined {
    return this.state(credentials).installations.find(({ orgId }) => orgId === org?.id)?.id;
  }

  private secretAt(path: string): ReturnType<typeof storedSecret> {
    try {
      return storedSecret(this.service.contextFor(toRequest("GET", path, this.manageUrl)));
    } catch (error) {
      if (error instanceof Refusal) return undefined;
      throw error;
    }
  }

  private sharingOf(path: string): Record<string, unknown> {
    const { visibility = "private", repositoryIds = [] } = this.secretAt(path) ?? {};
    return {
      visibility,
      selected_repository_ids: repositoryIds.filter((id) => id in this.state(accounts).repositories),
    };
  }

  private async must<Body>(method: string, path: string, body?: unknown): Promise<Body> {
    const result = await this.call<Body>(method, path, body);
    if (result.status >= 300)
      throw new Error(`${method} ${path} answered ${result.status}: ${JSON.stringify(result.body)}`);
    return result.body;
  }
}
