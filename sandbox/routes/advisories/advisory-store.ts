import { type Context, type Json, type World, getRepository, slice } from "../../kit";

const DAY = 86_400_000;
const ID_LETTERS = "23456789cfghjmpqrvwx";
const WEAKNESSES: Record<number, string> = {
  22: "Path Traversal",
  79: "Cross-site Scripting",
  506: "Embedded Malicious Code",
  1321: "Prototype Pollution",
};
const SCORES = { critical: 9.8, high: 7.5, medium: 5.3, low: 3.1, unknown: null };

export interface Advisory {
  ghsa_id: string;
  cve_id: string | null;
  summary: string;
  severity: keyof typeof SCORES;
  ecosystem: string;
  package: string;
  /** Every earlier version is vulnerable. `null` means that all are. */
  fixedIn: string | null;
  cwes: number[];
  published_at: string;
  updated_at: string;
  withdrawn_at: string | null;
}

export interface GlobalAdvisory extends Advisory {
  type: "reviewed" | "malware" | "unreviewed";
  epss: { percentage: number; percentile: number };
}

export interface RepositoryAdvisory extends Advisory {
  repositoryId: number;
  state: "triage" | "draft" | "published" | "closed" | "withdrawn";
  created_at: string;
}

/** The samples are made up, and so are their packages. */
export const advisories = slice<{ global: GlobalAdvisory[]; ofRepositories: RepositoryAdvisory[] }>(
  "advisories",
  () => ({ global: [], ofRepositories: [] }),
  (_, world) => {
    const samples: Partial<GlobalAdvisory>[] = [
      { summary: "Path traversal in sample-unzip", package: "sample-unzip", severity: "high", cwes: [22] },
      { summary: "Path traversal in sample-serve", package: "sample-serve", ecosystem: "pip", cwes: [22] },
      { summary: "Cross-site scripting in sample-markup", package: "sample-markup", cwes: [79] },
      { summary: "Malware in sample-colours", package: "sample-colours", type: "malware", fixedIn: null, cwes: [506] },
      { summary: "Prototype pollution in sample-merge", package: "sample-merge", severity: "critical", cwes: [1321] },
    ];
    samples.forEach((sample, index) => {
      const at = world.timestamp((index - samples.length) * 10 * DAY);
      const epss = { percentage: (index + 1) / 100, percentile: (index + 1) / 10 };
      addGlobalAdvisory(world, {
        cve_id: `CVE-2099-000${index + 1}`,
        published_at: at,
        updated_at: at,
        epss,
        ...sample,
      });
    });
    addRepositoryAdvisory(world, "web", { summary: "Cross-site scripting in the search box", cwes: [79] });
    addRepositoryAdvisory(world, "api", {
      summary: "Error pages name internal hosts",
      severity: "low",
      state: "triage",
    });
  },
);

/** Ids do not come from `nextId`, so that the samples are the same whatever else is seeded. */
function newAdvisory(world: World): Advisory {
  const { global, ofRepositories } = world.state(advisories);
  const digits = (global.length + ofRepositories.length).toString(ID_LETTERS.length).padStart(4, "0");
  return {
    ghsa_id: `GHSA-xxxx-xxxx-${digits.replace(/./g, (digit) => ID_LETTERS.charAt(parseInt(digit, ID_LETTERS.length)))}`,
    cve_id: null,
    summary: "A sample advisory",
    severity: "medium",
    ecosystem: "npm",
    package: "sample-package",
    fixedIn: "2.1.0",
    cwes: [],
    published_at: world.timestamp(),
    updated_at: world.timestamp(),
    withdrawn_at: null,
  };
}

export function addGlobalAdvisory(world: World, given: Partial<GlobalAdvisory>): GlobalAdvisory {
  const epss = { percentage: 0, percentile: 0 };
  const advisory: GlobalAdvisory = { ...newAdvisory(world), type: "reviewed", epss, ...given };
  world.state(advisories).global.push(advisory);
  return advisory;
}

export function addRepositoryAdvisory(
  world: World,
  repository: string | number,
  given: Partial<RepositoryAdvisory>,
): RepositoryAdvisory {
  const repositoryId = getRepository(world, repository).id;
  const advisory: RepositoryAdvisory = {
    ...newAdvisory(world),
    ...world.stamps(),
    repositoryId,
    state: "published",
    ...given,
  };
  world.state(advisories).ofRepositories.push(advisory);
  return advisory;
}

/** The fields that both sorts of advisory have. They differ in the name of the field for the fix. */
export function formatAdvisory(ctx: Context, advisory: Advisory, fixField: string): Json {
  const { ghsa_id, cve_id, summary, severity, fixedIn, published_at, updated_at, withdrawn_at } = advisory;
  const cvss = { vector_string: null, score: SCORES[severity] };
  return {
    ghsa_id,
    cve_id,
    summary,
    description: `${summary}. This is sample data of the sandbox.`,
    severity,
    identifiers: [{ type: "GHSA", value: ghsa_id }, ...(cve_id ? [{ type: "CVE", value: cve_id }] : [])],
    published_at,
    updated_at,
    withdrawn_at,
    vulnerabilities: [
      {
        package: { ecosystem: advisory.ecosystem, name: advisory.package },
        vulnerable_version_range: fixedIn ? `< ${fixedIn}` : ">= 0",
        [fixField]: fixedIn,
        vulnerable_functions: [],
      },
    ],
    ...(ctx.apiVersion === "2022-11-28" && { cvss }),
    cvss_severities: { cvss_v3: cvss, cvss_v4: null },
    cwes: advisory.cwes.map((number) => ({ cwe_id: `CWE-${number}`, name: WEAKNESSES[number] ?? "Other" })),
    credits: [],
  };
}
