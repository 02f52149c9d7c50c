import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, type CallAccess } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { directionField } from "../../records";
import { ghsaIdField, repositoryAdvisory } from "./records";

const access: CallAccess = { permissions: ["repository_advisories"], scope: "repo", edition: "cloud" };

export const listOrgAdvisories = defineDataSource({
  name: "listOrgAdvisories",
  description: "The advisories of an organization's repositories. Requires an owner or a security manager.",
  scope: "org",
  args: {
    state: field(z.enum(["triage", "draft", "published", "closed"]).optional(), "Only advisories in this state."),
    sort: field(z.enum(["created", "updated", "published"]).optional(), "By default `created`."),
    direction: directionField,
  },
  access: { ...access, readNeedsWrite: true },
  paged: true,
  result: z.array(repositoryAdvisory),
  path: (_, { root }) => `${root}/security-advisories`,
  query: ["state", "sort", "direction"],
});

export const getRepoAdvisory = defineDataSource({
  name: "getRepoAdvisory",
  description: "One advisory of a repository. A published one of a public repository needs no credential.",
  scope: "repository",
  args: { ghsaId: ghsaIdField },
  access,
  auth: "optional",
  result: repositoryAdvisory,
  path: ({ ghsaId }, { root }) => root + path`/security-advisories/${ghsaId}`,
});
