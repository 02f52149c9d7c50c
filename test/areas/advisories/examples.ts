import { expect } from "vitest";
import { addRepositoryAdvisory } from "../../../sandbox/routes/advisories/advisory-store";
import type { Examples } from "../../support/calls";

export const examples: Examples = {
  listGlobalAdvisories: {
    args: { ecosystem: "npm", severity: "critical" },
    check: (found) =>
      expect(found).toMatchObject([
        {
          githubReviewedAt: expect.stringMatching(/Z$/),
          epss: { percentile: 0.5 },
          cvssSeverities: { cvssV3: { score: 9.8 } },
          vulnerabilities: [{ package: { name: "sample-merge" }, firstPatchedVersion: "2.1.0" }],
        },
      ]),
  },
  getGlobalAdvisory: {
    args: { ghsaId: "GHSA-xxxx-xxxx-2222" },
    env: () => ({ CHARTER_TOKEN: undefined }),
    check: (advisory) => expect(advisory).toMatchObject({ cveId: "CVE-2099-0001", cwes: [{ cweId: "CWE-22" }] }),
  },
  listOrgAdvisories: {
    args: { state: "triage" },
    check: (found) => expect(found).toMatchObject([{ severity: "low", submission: { accepted: false } }]),
  },
  getRepoAdvisory: {
    args: ({ world }) => ({
      repository: "docs",
      ghsaId: addRepositoryAdvisory(world, "docs", { state: "draft", fixedIn: "3.0.1" }).ghsa_id,
    }),
    check: (advisory) =>
      expect(advisory).toMatchObject({
        state: "draft",
        author: { login: "sandbox-admin", gravatarId: "" },
        vulnerabilities: [{ patchedVersions: "3.0.1" }],
      }),
  },
};
