import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, idArgument, record, type CallAccess, type CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { accessFor, enterpriseField, oneOwner, type Owner } from "../configurations";
import { SETTING_NAMES } from "../security-fields";
import { count, flag, repository, text } from "../../records";

const features = SETTING_NAMES.filter((name) => !name.endsWith("Options"));

const reviewer = z.object({ reviewerId: count, reviewerType: text, mode: text.optional() });

const configuration = record(
  "SecurityConfiguration",
  { id: count, name: text },
  {
    targetType: text.describe("`organization`, `enterprise`, or `global` for one that is built in."),
    ...Object.fromEntries(features.map((name) => [name, text])),
    dependencyGraphAutosubmitActionOptions: z.object({ labeledRunners: flag }).partial(),
    codeScanningDefaultSetupOptions: z.object({ runnerType: text, runnerLabel: text }).partial(),
    codeScanningOptions: z.object({ allowAdvanced: flag }).partial(),
    secretScanningDelegatedBypassOptions: z.object({ reviewers: z.array(reviewer).default([]) }),
    url: text,
    htmlUrl: text,
    createdAt: text,
    updatedAt: text,
  },
);

const ofOwner = {
  scope: "org" as const,
  constraints: [oneOwner],
  access: (owner: Owner): CallAccess =>
    owner.enterprise
      ? { permissions: [], scope: "read:enterprise", takes: ["classic", "oauth"] }
      : { ...accessFor(owner), scope: "read:org" },
};

function allOf({ enterprise }: Owner, context: CallContext): string {
  return `${enterprise ? path`/enterprises/${enterprise}` : context.root}/code-security/configurations`;
}

const configurationId = field(idArgument, "The configuration's id.");

export const listCodeSecurityConfigurations = defineDataSource({
  ...ofOwner,
  name: "listCodeSecurityConfigurations",
  description:
    "The code security configurations that an organization or an enterprise can use, built-in ones included.",
  args: {
    enterprise: enterpriseField,
    targetType: field(z.enum(["all", "global"]).optional(), "`global` lists only an organization's built-in ones."),
  },
  paged: true,
  result: z.array(configuration),
  path: allOf,
  query: ["targetType"],
});

export const getCodeSecurityConfiguration = defineDataSource({
  ...ofOwner,
  name: "getCodeSecurityConfiguration",
  description: "One code security configuration.",
  args: { enterprise: enterpriseField, configurationId },
  result: configuration,
  path: (args, context) => allOf(args, context) + path`/${args.configurationId}`,
});

export const listCodeSecurityDefaults = defineDataSource({
  ...ofOwner,
  name: "listCodeSecurityDefaults",
  description: "The code security configurations that new repositories get.",
  args: { enterprise: enterpriseField },
  result: z.array(record("SecurityDefault", { defaultForNewRepos: text, configuration })),
  path: (args, context) => `${allOf(args, context)}/defaults`,
});

const status = z.enum([
  "attached",
  "attaching",
  "detached",
  "removed",
  "enforced",
  "failed",
  "updating",
  "removed_by_enterprise",
]);

export const listCodeSecurityRepositories = defineDataSource({
  ...ofOwner,
  name: "listCodeSecurityRepositories",
  description: "The repositories of a code security configuration, each with the status of its attachment.",
  args: {
    enterprise: enterpriseField,
    configurationId,
    status: field(
      z.array(status).min(1, "must not be empty").optional(),
      "Only repositories with these statuses. By default all are listed, including failed and detached ones.",
    ),
  },
  paged: true,
  result: z.array(record("SecuredRepository", { status: text, repository })),
  path: (args, context) => allOf(args, context) + path`/${args.configurationId}/repositories`,
  query: (args) => ({ status: args.status?.join(",") }),
});
