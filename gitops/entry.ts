import { z } from "zod";
import { CharterError, messageOf } from "../api/errors";
import { knownSecrets, withMasking } from "../api/masking";
import { printable } from "../api/text";
import { option, type CommonOptions } from "./options";
import { Progress } from "./progress";

export const text = z.string("must be a string");
export const texts = z.array(text, "must be an array of strings");
export const toggle = z.boolean("must be true or false");
export const callback = z.custom((value) => typeof value === "function", "must be a function");

export const COMMON_OPTIONS = {
  cwd: text,
  env: z.custom((value) => typeof value === "object" && value !== null, "must be an object of variables"),
  onProgress: callback,
  onMessage: callback,
};

export const CACHE_OPTIONS = { cache: toggle, cacheDir: text };

export const SCOPE_OPTIONS = {
  org: text,
  all: toggle,
  kinds: texts,
  repositories: z.union([z.literal(true), texts], "must be true, or an array of names"),
};

/** A schema for every option, as a caller in JavaScript has no compiler to check them. */
export type OptionSchemas<Options> = Record<keyof Options, z.ZodType>;

/** Runs one call of the library. It has its own set of known secrets, and none of them leaves in an error. */
export function runEntry<Options extends CommonOptions, Result>(
  schemas: OptionSchemas<Options>,
  options: Options,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  return withMasking(async () => {
    checkOptions(schemas, options);
    try {
      return await work(new Progress(options));
    } catch (error) {
      throw maskedCopy(error);
    }
  });
}

function checkOptions(schemas: Record<string, z.ZodType>, options: unknown): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new CharterError("the options must be one object.");
  }
  for (const [name, value] of Object.entries(options)) {
    if (!Object.hasOwn(schemas, name)) {
      const known = Object.keys(schemas).sort().join(", ");
      throw new CharterError(`there is no option "${printable(name)}". The options are: ${known}.`);
    }
    const [issue] = schemas[name]?.optional().safeParse(value).error?.issues ?? [];
    if (issue)
      throw new CharterError(`${option(name)} ${issue.path.length > 0 ? "has an entry that " : ""}${issue.message}.`);
  }
}

/** A copy, because the original's `cause` and other properties may hold a secret too. */
function maskedCopy(error: unknown): Error {
  const secrets = knownSecrets();
  const message = secrets.mask(messageOf(error));
  if (error instanceof CharterError) return new CharterError(message, { refusal: error.refusal });
  const copy = new Error(message);
  if (!(error instanceof Error)) return copy;
  const { stack, code, syscall } = error as NodeJS.ErrnoException;
  return Object.assign(copy, stack && { stack: secrets.mask(stack) }, syscall && { code, syscall });
}
