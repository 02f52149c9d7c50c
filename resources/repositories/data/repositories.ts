import { z } from "zod";
import { CharterError } from "../../../api/errors";
import { listWhole } from "../../../api/listing";
import { defineDataSource, record } from "../../../provider/call";
import { fromApi } from "../../../provider/call/schemas";
import { isAdvisoryFork } from "../../../provider/repositories";
import { listValues } from "../../properties/values";
import { flag, repository, text } from "../../records";
import { isSelected, repositorySelector, usesProperties } from "../selector";

const listed = record("ListedRepository", repository.shape, {
  topics: z.array(text),
  homepage: text,
  isTemplate: flag,
  hasIssues: flag,
  hasProjects: flag,
  hasWiki: flag,
  hasDiscussions: flag,
  language: text,
  cloneUrl: text,
  sshUrl: text,
  createdAt: text,
  pushedAt: text,
});

export const listRepositories = defineDataSource({
  name: "listRepositories",
  description:
    "The organization's repositories that meet every condition, by name.\n\nIt holds only those that the credential can see, and no " +
    "temporary fork of a security advisory. `properties` needs the permission `organization_custom_properties: read`.",
  scope: "org",
  args: repositorySelector.shape,
  access: (args) => ({
    permissions: usesProperties(args) ? ["metadata", "organization_custom_properties"] : ["metadata"],
    scope: "repo",
  }),
  result: z.array(listed),
  async run(args, context) {
    const [all, properties] = await Promise.all([
      listWhole(context.api, { path: `${context.root}/repos`, schema: fromApi(listed), keyOf: ({ id }) => String(id) }),
      usesProperties(args) ? listValues(context.api, context.org) : undefined,
    ]);
    const own = all.filter((each) => !isAdvisoryFork(each));
    // Taken to have no properties, it could leave the selection, and a program would delete what it declares for it.
    const unknown = properties && own.find(({ id }) => !properties.has(id));
    if (unknown) throw new CharterError(`The server did not list the custom properties of ${unknown.name}. Run again.`);
    return own
      .map((each) => ({ ...each, visibility: each.visibility ?? (each.private ? "private" : "public") }))
      .filter((each) => isSelected(args, { ...each, properties: properties?.get(each.id)?.properties }))
      .sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
  },
});

export const getRepository = defineDataSource({
  name: "getRepository",
  description:
    "A repository with its settings.\n\nA former name returns the renamed or transferred repository, so check `fullName` in the result.",
  scope: "repository",
  access: { permissions: ["metadata"], scope: "repo" },
  path: (_, { root }) => root,
  result: record("RepositoryDetails", listed.shape, {
    allowMergeCommit: flag,
    allowSquashMerge: flag,
    allowRebaseMerge: flag,
    allowAutoMerge: flag,
    allowUpdateBranch: flag,
    deleteBranchOnMerge: flag,
    allowForking: flag,
    webCommitSignoffRequired: flag,
    parent: repository,
    templateRepository: repository,
    customProperties: z.record(text, z.unknown()),
  }),
});
