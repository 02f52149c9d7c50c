import { Context } from "../../provider/context";
import { reviewAccess } from "../../resources/access-review";
import { withCache } from "../cache";
import { CACHE_OPTIONS, COMMON_OPTIONS, runEntry, SCOPE_OPTIONS, text, toggle, type OptionSchemas } from "../entry";
import type { CacheOptions, CommonOptions, ScopeOptions } from "../options";
import { publishAccess, type AccessReport } from "../report/access";
import { anchorOf } from "../report/anchor";
import { provenanceFor } from "../report/provenance";
import { credentialsOf } from "../report/subjects";
import { orgOf, repositoriesOf } from "../scope";
import { sessionFor } from "../stacks/session";

export interface AccessOptions extends CommonOptions, CacheOptions, Pick<ScopeOptions, "org"> {
  /** Take the settings that the environment lacks from this stack's config. */
  stack?: string;
  /** Only the repositories that are named; by default all. */
  repositories?: true | string[];
  /** Only what this login can reach. */
  user?: string;
  /** `false` leaves out the repositories' invitations, which cost a request for each repository. */
  invitations?: boolean;
}

const SCHEMAS: OptionSchemas<AccessOptions> = {
  ...COMMON_OPTIONS,
  ...CACHE_OPTIONS,
  org: text,
  repositories: SCOPE_OPTIONS.repositories,
  stack: text,
  user: text,
  invitations: toggle,
};

/** Reports who can reach which repository, with which role and by which ways. It needs no stack, and only reads. */
export function access(options: AccessOptions = {}): Promise<AccessReport> {
  return runEntry(SCHEMAS, options, (progress) =>
    withCache(options, progress, async (cache) => {
      const { cwd, env, user, repositories: names = true, invitations = true } = options;
      const needs = { org: options.org === undefined };
      const session = await sessionFor(options, needs, { env, cache, announce: progress.announce });
      const org = orgOf(session, options);
      const repositories = await repositoriesOf(session, org, names);
      progress.start(`Reading ${org}`, repositories.length);
      const review = await reviewAccess(new Context(session, { org }), {
        repositories,
        isEveryRepository: names === true,
        user,
        invitations,
        onRepository: () => progress.tick(),
      });
      if (!invitations) review.notes.push("Invitations to repositories were left out.");
      return publishAccess(review, {
        org,
        repositories: repositories.map(({ name }) => name),
        provenance: provenanceFor(session),
        file: anchorOf({ cwd }, env),
        secrets: credentialsOf(session, []),
      });
    }),
  );
}
