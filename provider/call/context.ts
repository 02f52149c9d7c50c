import type { z } from "zod";
import type { Client, ListOptions } from "../../api/client";
import type { Clock } from "../../api/clock";
import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Auth, Method, Reply, RequestOptions } from "../../api/request";
import type { CommonArgs } from "../call";
import { Context } from "../context";
import { repositoryReply, type Repository } from "../repositories";
import type { Session } from "../session";
import { fromApi } from "./schemas";

export type RepositoryName = Pick<Repository, "owner" | "name" | "fullName" | "path">;

/** What a call works with. Its schemas are in camel case, and its requests carry the call's credential. */
export class CallContext {
  /** For requests that need more control. It does not apply the call's `auth`. */
  readonly api: Client;
  readonly clock: Clock;
  readonly announce: (message: string) => void;

  private constructor(
    private readonly context: Context,
    private readonly auth: Auth | undefined,
    private readonly target: RepositoryName | undefined,
  ) {
    this.api = context.api;
    this.clock = context.clock;
    this.announce = context.announce;
  }

  /** Sends nothing, unless the repository is given by its id. */
  static async open(session: Session, { connection, org, repository }: CommonArgs, auth?: Auth): Promise<CallContext> {
    const inOrg = (owner?: string): Context => new Context(session, { connection, org: owner });
    const home = inOrg(org ?? session.settings(connection).org);
    if (repository === undefined) return new CallContext(home, auth, undefined);
    const target =
      typeof repository === "number"
        ? await home.api.get(path`/repositories/${repository}`, repositoryReply, { auth })
        : named(repository.includes("/") ? repository : `${home.org}/${repository}`);
    return new CallContext(inOrg(target.owner), auth, target);
  }

  /** For a kind that shares code with calls. Its writes count as the kind's. */
  static within(context: Context): CallContext {
    return new CallContext(context, undefined, undefined);
  }

  get org(): string {
    return this.context.org;
  }

  get knownOrg(): string | undefined {
    return this.context.where.org;
  }

  get repository(): RepositoryName {
    if (!this.target) throw new CharterError("No repository is given.");
    return this.target;
  }

  /** `/repos/{owner}/{name}` where a repository is given, else `/orgs/{org}`. */
  get root(): string {
    return this.target?.path ?? path`/orgs/${this.org}`;
  }

  request(method: Method, address: string, body?: unknown, options?: RequestOptions): Promise<Reply> {
    return this.api.request(method, address, body, { auth: this.auth, ...options });
  }

  parse<T>(reply: Reply, schema: z.ZodType<T>, part: unknown = reply.body): T {
    return parseReply(reply, fromApi(schema), part);
  }

  async get<T>(address: string, schema: z.ZodType<T>, options?: RequestOptions): Promise<T> {
    return this.parse(await this.request("GET", address, undefined, options), schema);
  }

  /** Every page, as the array that `schema` describes, or with `whole` as the first reply with all items under `key`. */
  async list<T>(address: string, schema: z.ZodType<T>, options: ListOptions & { whole?: boolean } = {}): Promise<T> {
    const { items, replies } = await this.api.pages(address, { auth: this.auth, ...options });
    const [first] = replies;
    const { key, whole } = options;
    return this.parse(first, schema, whole && key ? { ...(first.body as object), [key]: items } : items);
  }

  /** Polls until `probe` returns a result, at growing intervals, for `maxWait` at most. */
  waitFor<T>(what: string, probe: () => Promise<T | undefined | false>): Promise<T> {
    return this.context.waitFor(what, probe);
  }
}

function named(fullName: string): RepositoryName {
  const [owner = "", name = ""] = fullName.split("/");
  return { owner, name, fullName, path: path`/repos/${owner}/${name}` };
}
