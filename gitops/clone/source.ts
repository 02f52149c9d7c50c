import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Client, ListOptions } from "../../api/client";
import { ApiError } from "../../api/errors";
import type { RequestOptions } from "../../api/request";
import type { Access } from "../../provider/access";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import { explainRefusal, knownObstacle, obstacleIn } from "../../provider/refusal";
import type { Repository } from "../../provider/repositories";
import { readSelection } from "../../provider/selection";
import { respell } from "../../sandbox/core/dialect";
import type { World } from "../../sandbox/kit";
import { copy, type Gap } from "../../sandbox/model/copy";

export const stamps = { created_at: z.string(), updated_at: z.string() };

/** A resource of a program. What it names is copied too, where copying all of its sort would cost too much. */
export interface Declared {
  kind: string;
  inputs: Props;
  /** The kind's notes, where the resource has a state. */
  memo?: Props;
  repository?: Repository;
}

/** An organization, a repository, an enterprise or the instance, whose settings are being copied. */
export interface Owner {
  /** Its id in the copy. */
  id: number;
  name: string;
  /** Where the API has it. */
  path: string;
  declared: Declared[];
  repository?: Repository;
}

/** What is copied as one, and is missing as one if it cannot be read. */
export interface Part extends Pick<Access, "edition" | "plan" | "planIfPrivate"> {
  label: string;
  /** What it covers, below the owner's path. */
  paths: string[];
  /** It does not cover what is below those. */
  exact?: boolean;
  /** Replaces the owner's path. */
  root?(owner: Owner): string;
  /** In a repository, the kinds that use it. */
  kinds?: string[];
  copy(source: Source, owner: Owner): Promise<void>;
}

export interface Unread {
  label: string;
  owner: string;
  reason: string;
}

/** The server that is being copied. It offers no way to write. */
export class Source {
  private readonly api: Client;

  constructor(
    readonly context: Context,
    readonly world: World,
    private readonly unread: Unread[],
  ) {
    this.api = context.api;
  }

  get<T>(path: string, schema: z.ZodType<T>, options?: RequestOptions): Promise<T> {
    return this.api.get(path, this.respelled(schema), options);
  }

  list<T>(path: string, schema: z.ZodType<T>, options?: ListOptions): Promise<T[]> {
    return this.api.list(path, this.respelled(schema), options);
  }

  /** A list that the credential may see only in part becomes a gap, as the copy would serve it as whole. */
  async selectedIds(parent: string): Promise<number[]> {
    const path = `${parent}/repositories`;
    const { seen, hidden } = await readSelection(path, this.context);
    if (hidden) {
      this.world.state(copy).gaps.push({ path: path.toLowerCase(), exact: true, reason: hidden });
      const entry = { label: "lists of selected repositories", owner: this.context.org, reason: hidden };
      if (!this.unread.some((other) => isDeepStrictEqual(other, entry))) this.unread.push(entry);
    }
    return seen.map(({ id }) => id);
  }

  /** A part that the server refuses becomes a gap. A refused token, or a wait that is too long, ends the whole copy. */
  async take(part: Part, owner: Owner): Promise<void> {
    const isOrg = owner.path.startsWith("/orgs");
    const { edition, plan, planIfPrivate } = part;
    const access = { permissions: [], edition, plan, planIfPrivate };
    const attempt = { api: this.api, access, org: isOrg ? owner.name : undefined, repository: owner.repository };
    try {
      if (knownObstacle(attempt)) this.leaveOut(part, owner);
      else await part.copy(this, owner);
    } catch (error) {
      if (!(error instanceof ApiError) || (error.status === 401 && isOrg)) throw error;
      const explained = await explainRefusal(error, attempt);
      const answer = { status: error.status ?? 404, message: error.reason };
      this.leaveOut(part, owner, obstacleIn(explained) ? { answer } : { reason: this.note(part, owner, explained) });
    }
  }

  /** Without `why`, the server lacks the part. */
  leaveOut({ paths, exact, ...part }: Part, owner: Owner, why: Pick<Gap, "reason" | "answer"> = {}): void {
    const root = owner.repository ? `/repositories/${owner.id}` : (part.root?.(owner) ?? owner.path);
    this.world.state(copy).gaps.push(...paths.map((path) => ({ path: (root + path).toLowerCase(), exact, ...why })));
  }

  /** Returns the reason for the gap. */
  private note({ label }: Part, owner: Owner, { reason: said, status, hint }: ApiError): string {
    const reason = [`${said.replace(/\.$/, "")}${status ? ` (${status})` : ""}.`, hint].filter(Boolean).join(" ");
    this.unread.push({ label, owner: owner.name, reason });
    return `the server did not let it be read. ${reason}`;
  }

  /** The sandbox stores one dialect, whichever it serves. */
  private respelled<T>(schema: z.ZodType<T>): z.ZodType<T> {
    return z.preprocess((body) => respell(body, this.api.transport.dialect ?? "service"), schema);
  }
}
