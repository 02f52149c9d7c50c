import { AsyncLocalStorage } from "node:async_hooks";
import { CharterError } from "../api/errors";
import type { Environment } from "../api/settings";
import type { Callbacks } from "./progress";

export interface CommonOptions extends Callbacks {
  /** The folder of the Pulumi project. */
  cwd?: string;
  /** Replaces `process.env`, both for the settings and for `pulumi`. */
  env?: Environment;
}

export interface CacheOptions {
  /** `false` neither reads nor writes the cache of replies. */
  cache?: boolean;
  /** Where replies are cached; by default `~/.cache/pulumi-charter/replies`. */
  cacheDir?: string;
}

export interface LongReadOptions extends CacheOptions {
  /** Do not go on from a run that stopped: read again what the server cannot confirm. */
  restart?: boolean;
}

/** Which part of an organization to read. */
export interface ScopeOptions {
  /** The organization; by default that of the settings. */
  org?: string;
  /** Also cover the kinds, secret families and rules that were added after the first release. */
  all?: boolean;
  /** Only these kinds, by class name. `OrgSecret/agents` selects one family. */
  kinds?: string[];
  /** Also the kinds that belong to repositories: in all repositories, or in those named. */
  repositories?: true | string[];
}

/** A count, or a share of what exists. */
export type Limit = number | { percent: number };

const naming = new AsyncLocalStorage<(option: string) => string>();

/** How a message refers to an option: by its name, unless the caller offers it under another, such as a flag. */
export function optionName(option: string): string {
  return naming.getStore()?.(option) ?? option;
}

/** The same inside a sentence, where a bare name would read as an ordinary word. */
export function option(name: string): string {
  return naming.getStore()?.(name) ?? `\`${name}\``;
}

export function requireSome(names: string[], name: string): string[] {
  if (names.length === 0) throw new CharterError(`${option(name)} names nothing.`);
  return names;
}

export function withOptionNames<T>(nameOf: (option: string) => string, work: () => T): T {
  return naming.run(nameOf, work);
}
