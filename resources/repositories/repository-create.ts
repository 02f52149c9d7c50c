import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Context } from "../../provider/context";
import { noteCreated } from "../../provider/created";
import type { RepositoryRef } from "../../provider/fields";
import { sameName } from "../../provider/location";
import { repositories } from "../../provider/referent";
import { repositoryReply, type Repository } from "../../provider/repositories";
import { valuesAtCreation } from "../properties/at-creation";
import type { Inputs } from "./repository-inputs";
import { fetchById, hasCommits, settleSight } from "./repository-lookup";
import { RepositoryWriter } from "./repository-writer";

/** The server's default is public, so every request says what it wants. */
async function post(inputs: Inputs, context: Context): Promise<Repository> {
  const { name, visibility = "private" } = inputs;
  const reply = await context.api.post(path`/orgs/${context.org}/repos`, {
    name,
    private: visibility !== "public",
    visibility,
    description: inputs.description,
    auto_init: inputs.autoInit ?? false,
    license_template: inputs.licenseTemplate,
    gitignore_template: inputs.gitignoreTemplate,
    custom_properties: await valuesAtCreation(inputs, context),
  });
  return parseReply(reply, repositoryReply);
}

/** This route knows only public and private, so an internal repository starts as a private one. */
async function generate(inputs: Inputs, template: Repository, context: Context): Promise<Repository> {
  const reply = await context.api.post(`${template.path}/generate`, {
    owner: context.org,
    name: inputs.name,
    description: inputs.description,
    private: inputs.visibility !== "public",
    include_all_branches: inputs.includeAllBranches,
  });
  return parseReply(reply, repositoryReply);
}

async function fork(inputs: Inputs, source: Repository, context: Context): Promise<Repository> {
  const isPublic = source.visibility === "public";
  if (isPublic !== (inputs.visibility === "public")) {
    throw new CharterError(
      isPublic
        ? 'visibility: a fork of a public repository is public. Declare `visibility: "public"`, or use a template.'
        : "visibility: a fork of a private or internal repository cannot be public.",
    );
  }
  const reply = await context.api.post(`${source.path}/forks`, {
    organization: context.org,
    name: inputs.name,
    default_branch_only: inputs.includeAllBranches === false,
  });
  const made = parseReply(reply, repositoryReply);
  if (sameName(made.fullName, `${context.org}/${inputs.name}`)) return made;
  // That repository is not this resource's, so no state may remember it.
  context.wrote = false;
  throw new CharterError(
    `fork: the server answered with ${made.fullName}, which was left as it is. An organization has one fork of a repository, and the name must be free.`,
  );
}

/** Read anew, as a fork gets the visibility that its source has now. */
async function sourceOf(ref: RepositoryRef, context: Context): Promise<Repository> {
  const listed = await context.repositories.get(ref);
  return (await fetchById(context, listed.id)) ?? listed;
}

export async function createRepository(inputs: Inputs, context: Context): Promise<void> {
  const origin = inputs.template ?? inputs.fork;
  const source = origin === undefined ? undefined : await sourceOf(origin, context);
  const awaitsContent = source !== undefined && (await hasCommits(context, source));
  await settleSight(context);
  context.memo.unfinished = true;
  // Before the request, as another step can see the repository sooner than we get the reply.
  await noteCreated(context, repositories, `${context.org}/${inputs.name}`);
  const made = await (source
    ? (inputs.fork === undefined ? generate : fork)(inputs, source, context)
    : post(inputs, context));
  context.id = String(made.id);
  await context.repositories.record(made);

  // A new repository can answer 404 for some seconds, and its content arrives later still.
  const ready = await context.waitFor("the new repository", async () => {
    const repository = await fetchById(context, made.id);
    return repository && (!awaitsContent || (await hasCommits(context, repository))) && repository;
  });
  const visibility = inputs.visibility ?? (ready.visibility === "public" ? "private" : undefined);
  await new RepositoryWriter(ready, { ...inputs, visibility }, context).write(
    new Set(Object.keys(inputs)).add("visibility"),
  );
}
