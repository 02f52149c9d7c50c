import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, record } from "../../../provider/call";
import { field, login } from "../../../provider/fields";
import { count, text } from "../../records";

const seats = z.union([count, text]).describe('A number, or `"unlimited"`.');

export const getLicense = defineDataSource({
  name: "getLicense",
  description: "The GitHub Enterprise Server license: its seats and expiry date. Requires a site administrator.",
  scope: "global",
  access: { permissions: [], scope: "site_admin", takes: ["classic", "oauth"], edition: "server" },
  result: record(
    "License",
    { seats },
    {
      seatsUsed: count,
      seatsAvailable: seats,
      kind: text,
      daysUntilExpiration: count,
      expireAt: text.describe("In the form `2027/01/31 23:59:59 -0800`."),
    },
  ),
  path: () => "/enterprise/settings/license",
});

const committer = record("SecurityCommitter", { userLogin: text }, { lastPushedDate: text, lastPushedEmail: text });

const repositoryCommitters = record(
  "RepositoryCommitters",
  { name: text, advancedSecurityCommitters: count },
  { advancedSecurityCommittersBreakdown: z.array(committer) },
);

export const getSecurityCommitters = defineDataSource({
  name: "getSecurityCommitters",
  description:
    "The active committers who use an enterprise's Advanced Security licenses, by repository.\n\nA person counts once " +
    "in the total, however many repositories they push to. `limit` shortens `repositories`, and leaves the totals.",
  scope: "global",
  args: {
    enterprise: field(login, "The slug of the enterprise."),
    advancedSecurityProduct: field(
      z.enum(["code_security", "secret_protection"]).optional(),
      "Required if Code Security and Secret Protection are licensed separately, and rejected otherwise.",
    ),
  },
  access: {
    permissions: ["enterprise_administration"],
    scope: "manage_billing:enterprise",
    readNeedsWrite: true,
    edition: "enterprise",
  },
  paged: { key: "repositories", whole: true },
  result: record(
    "SecurityCommitters",
    { repositories: z.array(repositoryCommitters) },
    {
      totalCount: count.describe("The number of repositories."),
      totalAdvancedSecurityCommitters: count,
      maximumAdvancedSecurityCommitters: count,
      purchasedAdvancedSecurityCommitters: count,
    },
  ),
  path: ({ enterprise }) => path`/enterprises/${enterprise}/settings/billing/advanced-security`,
  query: ["advancedSecurityProduct"],
});
