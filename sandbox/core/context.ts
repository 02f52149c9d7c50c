import type { z } from "zod";
import type { Cost } from "../graphql/cost";
import {
  type Enterprise,
  type Owner,
  type Repository,
  type User,
  accounts,
  repositoryById,
  userNamed,
} from "../model/accounts";
import type { Caller } from "../model/tokens";
import { timestamp } from "./clock";
import { respell } from "./dialect";
import type { QuotaUsage } from "./quota";
import { type PageOptions, linkHeader, paginate } from "./paging";
import { type FieldError, type Headers, Refusal, found, invalid, notFound, refuse } from "./reply";
import type { Match } from "./router";
import { type Store, World, bookkeeping } from "./state";

export interface ApiRequest {
  method: string;
  /** Still percent-encoded, without prefix or query. */
  path: string;
  query: URLSearchParams;
  /** Names are in lower case. */
  headers: Headers;
  text: string;
  /** The origin as the caller named it, which links in replies must keep. */
  origin: string;
}

export interface Visit {
  request: ApiRequest;
  match: Match;
  caller: Caller;
  /** The caller's quota in every bucket, or nothing if the server has no limits. */
  quotas(): Record<string, QuotaUsage> | undefined;
  pageShift?: number;
  /** Set by GraphQL, where a request can take more than one point of the quota. */
  cost?: Cost;
}

/** One request as a route sees it. Credentials, permission and the parents in the path are already checked. */
export class Context extends World {
  readonly caller: Caller;
  readonly query: URLSearchParams;
  /** Sent with the reply. */
  readonly replyHeaders: Headers = {};
  /** Run once the handler has succeeded. */
  readonly afterwards: (() => void)[] = [];
  readonly parents: { org?: Owner; repo?: Repository; enterprise?: Enterprise } = {};

  constructor(
    store: Store,
    readonly visit: Visit,
  ) {
    super(store);
    this.caller = visit.caller;
    this.query = visit.request.query;
  }

  /** The path's `{org}`, or the owner of its repository. */
  get org(): Owner {
    return found(this.parents.org);
  }

  get repo(): Repository {
    return found(this.parents.repo);
  }

  get enterprise(): Enterprise {
    return found(this.parents.enterprise);
  }

  /** Who is calling. */
  get user(): User {
    return userNamed(this, this.caller.login);
  }

  get apiVersion(): string {
    return this.header(`x-${this.settings.dialect}-api-version`) ?? "2022-11-28";
  }

  param(name: string): string {
    return found(this.visit.match.params[name]);
  }

  /** A numeric path parameter; anything else is a 404. */
  id(name: string): number {
    if (!/^\d+$/.test(this.param(name))) throw notFound();
    return Number(this.param(name));
  }

  header(name: string): string | undefined {
    return this.visit.request.headers[name];
  }

  /** Whether `Accept` asks for a format such as `raw` or `text-match`. */
  wants(format: string): boolean {
    return new RegExp(`vnd\\.${this.settings.dialect}(\\.v3)?\\.${format}\\b`).test(this.header("accept") ?? "");
  }

  /** The JSON body, or a 422 that names each bad field. No body counts as `{}`. */
  body<T>(schema: z.ZodType<T>): T {
    let json: unknown;
    try {
      json = JSON.parse(this.visit.request.text || "{}");
    } catch {
      throw refuse(400, "Problems parsing JSON");
    }
    return validate(schema, respell(json, this.settings.dialect));
  }

  /** The query, validated like a body. Every value is a string. */
  filters<T>(schema: z.ZodType<T>): T {
    return validate(schema, Object.fromEntries(this.query));
  }

  /**
   * The stamp of this write to a secret, never before its `previous` one. In recordings of the service, 17 of 23 were
   * one second later than the `Date` of the reply. Writes are counted, so that a test meets the same ones on every run.
   */
  roundedStamp(previous = ""): string {
    if (!this.settings.roundStamps) return this.timestamp();
    const books = this.state(bookkeeping);
    const count = books.roundedWrites ?? 0;
    books.roundedWrites = count + 1;
    const now = this.now();
    this.replyHeaders.date = new Date(now).toUTCString();
    const stamp = timestamp((count * 17) % 23 < 17 ? now + 1000 : now);
    return stamp < previous ? previous : stamp;
  }

  /** An absolute URL in the API. */
  url(path: string): string {
    return this.visit.request.origin + this.settings.prefix + path;
  }

  /** An absolute URL on the web site, which the sandbox does not serve. */
  webUrl(path: string): string {
    return this.visit.request.origin + path;
  }

  /** The page that was asked for. Sets the `Link` header. */
  page<T>(items: readonly T[], options: PageOptions = {}): T[] {
    const page = paginate(items, this.query, options, this.visit.pageShift ?? 0);
    if (page.links.length > 0) this.replyHeaders.link = linkHeader(this.canonicalUrl(), this.query, page.links);
    return page.items;
  }

  /** A page in the form `{ total_count, [key]: [...] }`. */
  counted<T>(key: string, items: readonly T[], format: (item: T) => unknown, options?: PageOptions): object {
    return { total_count: items.length, [key]: this.page(items, options).map((item) => format(item)) };
  }

  /** This request's URL without its query. Like the service, it names a repository by id. */
  canonicalUrl(): string {
    const { path } = this.visit.request;
    const { repo } = this.parents;
    return this.url(repo ? path.replace(/^\/repos\/[^/]+\/[^/]+/, `/repositories/${repo.id}`) : path);
  }

  /** Whether the caller's token was given this repository. */
  isGranted(repo: Repository): boolean {
    const { sort, orgId, repositoryIds, unauthorizedOrgIds } = this.caller;
    if (unauthorizedOrgIds?.includes(repo.orgId)) return false;
    return sort !== "anonymous" && (orgId ?? repo.orgId) === repo.orgId && (repositoryIds?.includes(repo.id) ?? true);
  }

  canSee(repo: Repository): boolean {
    return repo.visibility === "public" || this.isGranted(repo);
  }

  /** The repositories with these ids, less those that are gone or hidden from the caller. */
  repositories(ids: readonly number[]): Repository[] {
    return ids.flatMap((id) => repositoryById(this, id) ?? []).filter((repo) => this.canSee(repo));
  }

  /** The repositories of the path's organization that the caller can see. */
  orgRepositories(): Repository[] {
    const { id } = this.org;
    return Object.values(this.state(accounts).repositories).filter((repo) => repo.orgId === id && this.canSee(repo));
  }

  /** A repository of the path's organization, if the caller can see it. */
  orgRepository(id: number): Repository | undefined {
    return this.repositories([id]).find((repo) => repo.orgId === this.org.id);
  }

  /** The ids without repeats, or a 422 if one is not a repository of the path's organization. */
  checkRepositoryIds(ids: readonly number[], field = "selected_repository_ids"): number[] {
    const unknown = ids.find((id) => !this.orgRepository(id));
    if (unknown !== undefined) throw invalid(field, `Repository ${unknown} is not in ${this.org.login}.`);
    return [...new Set(ids)];
  }
}

export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const errors = result.error.issues.map(({ path, input, message }): FieldError => {
    return { field: path.join("."), code: input === undefined ? "missing_field" : "invalid", message };
  });
  throw new Refusal(422, "Validation Failed", errors);
}
