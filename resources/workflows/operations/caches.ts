import { z } from "zod";
import { hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import { access, filter } from "../data/arguments";
import { caches } from "../data/caches";
import { defineOperation, idArgument } from "../../../provider/call";
import { field } from "../../../provider/fields";

export const deleteCache = defineOperation({
  name: "deleteCache",
  description: "Deletes one Actions cache.",
  scope: "repository",
  access,
  args: { cacheId: field(idArgument, "The cache's id.") },
  destructive: true,
  method: "DELETE",
  path: ({ cacheId }, { root }) => root + path`/actions/caches/${cacheId}`,
});

function explainAbsence(error: unknown): never {
  throw hasStatus(error, 404)
    ? error.withHint("No cache has this whole key and ref, or the credential lacks the permission actions: write.")
    : error;
}

export const deleteCachesByKey = defineOperation({
  name: "deleteCachesByKey",
  description: "Deletes the Actions caches with the given key, and returns them.",
  scope: "repository",
  access,
  args: {
    key: field(z.string().min(1, "must not be empty"), "The whole key."),
    ref: filter("Only the caches of this ref, such as `refs/heads/main`. By default, those of every ref."),
  },
  destructive: true,
  result: caches,
  async run({ key, ref }, context) {
    const reply = await context.api
      .delete(`${context.root}/actions/caches`, undefined, { query: { key, ref } })
      .catch(explainAbsence);
    return context.parse(reply, z.object({ actionsCaches: caches })).actionsCaches;
  },
});
