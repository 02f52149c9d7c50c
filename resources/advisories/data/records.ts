import { z } from "zod";
import { record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { account, count, flag, text } from "../../records";

export const ghsaId = z.string().regex(/^GHSA(-[a-z0-9]{4}){3}$/i, "must have the form GHSA-xxxx-xxxx-xxxx");

export const ghsaIdField = field(ghsaId, "The advisory's id, of the form `GHSA-xxxx-xxxx-xxxx`.");

const score = record("CvssScore", {}, { vectorString: text, score: count });

const vulnerability = record(
  "AdvisoryVulnerability",
  {},
  {
    package: z.object({ ecosystem: text, name: text.optional() }),
    vulnerableVersionRange: text,
    firstPatchedVersion: text.describe("Set in a global advisory."),
    patchedVersions: text.describe("Set in a repository advisory."),
    vulnerableFunctions: z.array(text),
  },
);

const common = {
  cveId: text,
  url: text,
  htmlUrl: text,
  description: text,
  severity: text.describe("`critical`, `high`, `medium`, `low` or `unknown`."),
  identifiers: z.array(z.object({ type: text, value: text })),
  publishedAt: text,
  updatedAt: text,
  withdrawnAt: text,
  vulnerabilities: z.array(vulnerability),
  cvss: score,
  cvssSeverities: z.object({ cvssV3: score, cvssV4: score }).partial(),
  cwes: z.array(z.object({ cweId: text, name: text })),
};

// One dialect gives the percentile as a string.
const share = z.coerce.number();

export const globalAdvisory = record(
  "GlobalAdvisory",
  { ghsaId: text, summary: text },
  {
    ...common,
    id: count,
    type: text.describe("`reviewed`, `malware` or `unreviewed`."),
    repositoryAdvisoryUrl: text,
    sourceCodeLocation: text,
    references: z.array(text),
    githubReviewedAt: text.describe("When GitHub reviewed it. The field has this name in both dialects."),
    nvdPublishedAt: text,
    epss: z.object({ percentage: share, percentile: share }).partial(),
    credits: z.array(z.object({ user: account, type: text }).partial()),
  },
);
export type GlobalAdvisory = z.output<typeof globalAdvisory>;

const team = record(
  "TeamSummary",
  { name: text },
  { id: count, nodeId: text, slug: text, description: text, privacy: text, permission: text, url: text, htmlUrl: text },
);

export const repositoryAdvisory = record(
  "RepositoryAdvisory",
  { ghsaId: text, summary: text, state: text.describe("`triage`, `draft`, `published`, `closed` or `withdrawn`.") },
  {
    ...common,
    author: account,
    publisher: account,
    createdAt: text,
    closedAt: text,
    submission: z.object({ accepted: flag }),
    cweIds: z.array(text),
    credits: z.array(z.object({ login: text, type: text }).partial()),
    creditsDetailed: z.array(z.object({ user: account, type: text, state: text }).partial()),
    collaboratingUsers: z.array(account),
    collaboratingTeams: z.array(team),
    privateFork: z.object({ id: count, name: text, fullName: text, htmlUrl: text }).partial(),
  },
);
