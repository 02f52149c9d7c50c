import { z } from "zod";
import type { Client, ListOptions } from "../../api/client";
import { ApiError, hasStatus } from "../../api/errors";
import type { RequestOptions } from "../../api/request";
import { lacksEdition, type Edition } from "../../provider/access";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import type { Repository } from "../../provider/repositories";
import { respell } from "../../sandbox/core/dialect";
import type { World } from "../../sandbox/kit";
import { copy } from "../../sandbox/model/copy";

export const stamps = { created_at: z.string(), updated_at: z.string() };

/** A resource of a program. What it names is copied too, where copying all of its sort would cost too much. */
export interface Declared {
  kind: string;
  inputs: Props;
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
export interface Part {
  label: string;
  /** What it covers, below the owner's path. */
  paths: string[];
  /** It does not cover what is below those. */
  exact?: boolean;
  /** Replaces the owner's path. */
  root?(owner: Owner): string;
  edition?: Edition;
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

  async selectedIds(parent: string): Promise<number[]> {
    const selected = await this.list(`${parent}/repositories`, z.object({ id: z.number() }), { key: "repositories" });
    return selected.map(({ id }) => id);
  }

  /** A part that the server refuses becomes a gap. A refused token, or a wait that is too long, ends the whole copy. */
  async take(part: Part, owner: Owner): Promise<void> {
    const isLacking = (): boolean => lacksEdition(this.api, part.edition);
    try {
      if (this.api.transport.serverVersion && isLacking()) this.leaveOut(part, owner);
      else await part.copy(this, owner);
    } catch (error) {
      if (!(error instanceof ApiError) || (error.status === 401 && owner.path.startsWith("/orgs"))) throw error;
      this.leaveOut(part, owner, hasStatus(error, 403, 404) && isLacking() ? undefined : this.note(part, owner, error));
    }
  }

  /** Without a reason, the server lacks the part. */
  leaveOut({ paths, exact, ...part }: Part, owner: Owner, reason?: string): void {
    const root = owner.repository ? `/repositories/${owner.id}` : (part.root?.(owner) ?? owner.path);
    this.world.state(copy).gaps.push(...paths.map((path) => ({ path: (root + path).toLowerCase(), exact, reason })));
  }

  /** Returns the reason for the gap. */
  private note({ label }: Part, owner: Owner, { reason: said, status, hint }: ApiError): string {
    const reason = [`${said.replace(/\.$/, "")}${status ? ` (${status})` : ""}.`, hint].filter(Boolean).join(" ");
    this.unread.push({ label, owner: owner.name, reason });
    return `the server did not let it be read. ${reason}`;
  }

  /** The sandbox keeps one spelling, whichever it serves. */
  private respelled<T>(schema: z.ZodType<T>): z.ZodType<T> {
    return z.preprocess((body) => respell(body, this.api.transport.dialect ?? "service"), schema);
  }
}
