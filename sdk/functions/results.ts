// Written by `npm run generate` from the schemas. Change those, not this file.
export interface Account {
  login: string;
  id?: number;
  nodeId?: string;
  type?: string;
  siteAdmin?: boolean;
  url?: string;
  htmlUrl?: string;
  avatarUrl?: string;
  gravatarId?: string;
}

export interface AdvisoryVulnerability {
  package?: {
    ecosystem: string;
    name?: string;
  };
  vulnerableVersionRange?: string;
  /** In a global advisory. */
  firstPatchedVersion?: string;
  /** In a repository's advisory. */
  patchedVersions?: string;
  vulnerableFunctions?: string[];
}

export interface Artifact {
  id: number | string;
  name: string;
  sizeInBytes: number;
  expired: boolean;
  /** `sha256:` and the hash of its archive. Older artifacts have none. */
  digest?: string;
  workflowRun?: {
    id?: number | string;
    repositoryId?: number | string;
    headRepositoryId?: number | string;
    headBranch?: string;
    headSha?: string;
  };
  nodeId?: string;
  createdAt?: string;
  updatedAt?: string;
  expiresAt?: string;
  url?: string;
  archiveDownloadUrl?: string;
}

export interface AuthorizedSshKey {
  key: string;
  fingerprint?: string;
}

export interface BillableTime {
  totalMs?: number;
  jobs?: number;
  jobRuns?: {
    jobId: number | string;
    durationMs: number;
  }[];
}

export interface ClusterNode {
  hostname: string;
  uuid?: string;
  replica?: boolean;
  clusterRoles?: string[];
}

export interface ClusterNodes {
  /** @default [] */
  nodes: ClusterNode[];
  topology?: string;
}

export interface ClusterStatus {
  status: string;
  /** @default [] */
  nodes: NodeStatus[];
}

export interface ConcurrencyGroup {
  groupName: string;
  /** Absent from the list of a whole repository. */
  groupMembers?: ConcurrencyGroupMember[];
  lastAcquiredAt?: string;
  groupUrl?: string;
}

export interface ConcurrencyGroupMember {
  runId: number | string;
  /** `in_progress` for the holder, and `pending` for those that wait. */
  status: string;
  runName?: string;
  runHtmlUrl?: string;
  jobId?: number | string;
  jobName?: string;
  jobHtmlUrl?: string;
  position?: number;
}

export interface ConfigRunStatus {
  running: boolean;
  /** @default [] */
  nodes: NodeConfigRun[];
  successful?: boolean;
}

export interface CvssScore {
  vectorString?: string;
  score?: number;
}

export interface Deployment {
  id: number | string;
  environment: string;
  sha?: string;
  ref?: string;
  task?: string;
  description?: string;
  creator?: Account;
  createdAt?: string;
  url?: string;
}

export interface DeploymentEnvironment {
  id?: number | string;
  name?: string;
  nodeId?: string;
  url?: string;
  htmlUrl?: string;
}

export interface DeploymentReview {
  state: string;
  environments: DeploymentEnvironment[];
  user?: Account;
  comment?: string;
}

export interface DeploymentReviewer {
  /** `User`, who has a `login`, or `Team`, which has a `slug`. */
  type?: string;
  reviewer?: {
    id?: number | string;
    login?: string;
    slug?: string;
    name?: string;
  };
}

export interface Download {
  /** The absolute path. */
  file: string;
  bytes: number;
  sha256: string;
}

export interface GlobalAdvisory {
  ghsaId: string;
  summary: string;
  cveId?: string;
  url?: string;
  htmlUrl?: string;
  description?: string;
  /** `critical`, `high`, `medium`, `low` or `unknown`. */
  severity?: string;
  identifiers?: {
    type: string;
    value: string;
  }[];
  publishedAt?: string;
  updatedAt?: string;
  withdrawnAt?: string;
  vulnerabilities?: AdvisoryVulnerability[];
  cvss?: CvssScore;
  cvssSeverities?: {
    cvssV3?: CvssScore;
    cvssV4?: CvssScore;
  };
  cwes?: {
    cweId: string;
    name: string;
  }[];
  id?: number;
  /** `reviewed`, `malware` or `unreviewed`. */
  type?: string;
  repositoryAdvisoryUrl?: string;
  sourceCodeLocation?: string;
  references?: string[];
  /** When the service reviewed it, in either spelling of the API. */
  githubReviewedAt?: string;
  nvdPublishedAt?: string;
  epss?: {
    percentage?: number;
    percentile?: number;
  };
  credits?: {
    user?: Account;
    type?: string;
  }[];
}

export interface License {
  /** A number, or `"unlimited"`. */
  seats: number | string;
  seatsUsed?: number;
  /** A number, or `"unlimited"`. */
  seatsAvailable?: number | string;
  kind?: string;
  daysUntilExpiration?: number;
  /** In the form `2027/01/31 23:59:59 -0800`. */
  expireAt?: string;
}

export interface NodeConfigRun {
  hostname: string;
  running: boolean;
  runId?: string;
  successful?: boolean;
}

export interface NodeRequirements {
  hostname: string;
  status: string;
  rolesStatus?: {
    role: string;
    status: string;
  }[];
}

export interface NodeService {
  name: string;
  status: string;
  details?: string;
}

export interface NodeStatus {
  hostname: string;
  status: string;
  services?: NodeService[];
}

export interface OrgCacheUsage {
  totalActiveCachesCount: number;
  totalActiveCachesSizeInBytes: number;
}

export interface PendingDeployment {
  environment: DeploymentEnvironment;
  currentUserCanApprove?: boolean;
  reviewers?: DeploymentReviewer[];
  waitTimer?: number;
  waitTimerStartedAt?: string;
}

export interface Quota {
  limit: number;
  remaining: number;
  /** When the quota is renewed, in seconds since 1970. */
  reset: number;
  used?: number;
}

export interface RateLimit {
  resources: {
    core: Quota;
    search?: Quota;
    codeSearch?: Quota;
    graphql?: Quota;
    integrationManifest?: Quota;
    dependencySnapshots?: Quota;
    dependencySbom?: Quota;
    codeScanningUpload?: Quota;
    codeScanningAutofix?: Quota;
    actionsRunnerRegistration?: Quota;
    scim?: Quota;
    sourceImport?: Quota;
    auditLog?: Quota;
    auditLogStreaming?: Quota;
  };
  /** The same as `resources.core`. Newer API versions leave it out. */
  rate?: Quota;
}

export interface RepoCacheUsage {
  fullName: string;
  activeCachesCount: number;
  activeCachesSizeInBytes: number;
}

export interface RepositoryAdvisory {
  ghsaId: string;
  summary: string;
  /** `triage`, `draft`, `published`, `closed` or `withdrawn`. */
  state: string;
  cveId?: string;
  url?: string;
  htmlUrl?: string;
  description?: string;
  /** `critical`, `high`, `medium`, `low` or `unknown`. */
  severity?: string;
  identifiers?: {
    type: string;
    value: string;
  }[];
  publishedAt?: string;
  updatedAt?: string;
  withdrawnAt?: string;
  vulnerabilities?: AdvisoryVulnerability[];
  cvss?: CvssScore;
  cvssSeverities?: {
    cvssV3?: CvssScore;
    cvssV4?: CvssScore;
  };
  cwes?: {
    cweId: string;
    name: string;
  }[];
  author?: Account;
  publisher?: Account;
  createdAt?: string;
  closedAt?: string;
  submission?: {
    accepted: boolean;
  };
  cweIds?: string[];
  credits?: {
    login?: string;
    type?: string;
  }[];
  creditsDetailed?: {
    user?: Account;
    type?: string;
    state?: string;
  }[];
  collaboratingUsers?: Account[];
  collaboratingTeams?: TeamSummary[];
  privateFork?: {
    id?: number;
    name?: string;
    fullName?: string;
    htmlUrl?: string;
  };
}

export interface RepositoryCommitters {
  name: string;
  advancedSecurityCommitters: number;
  advancedSecurityCommittersBreakdown?: SecurityCommitter[];
}

export interface RepositorySummary {
  id: number;
  name: string;
  fullName?: string;
  nodeId?: string;
  owner?: Account;
  description?: string;
  private?: boolean;
  visibility?: string;
  fork?: boolean;
  archived?: boolean;
  defaultBranch?: string;
  url?: string;
  htmlUrl?: string;
}

export interface SecurityCommitter {
  userLogin: string;
  lastPushedDate?: string;
  lastPushedEmail?: string;
}

export interface SecurityCommitters {
  repositories: RepositoryCommitters[];
  /** The number of repositories. */
  totalCount?: number;
  totalAdvancedSecurityCommitters?: number;
  maximumAdvancedSecurityCommitters?: number;
  purchasedAdvancedSecurityCommitters?: number;
}

export interface SystemRequirements {
  status: string;
  /** @default [] */
  nodes: NodeRequirements[];
}

export interface TeamSummary {
  name: string;
  id?: number;
  nodeId?: string;
  slug?: string;
  description?: string;
  privacy?: string;
  permission?: string;
  url?: string;
  htmlUrl?: string;
}

export interface Workflow {
  id: number | string;
  name: string;
  path: string;
  /** `active`, `disabled_manually`, `disabled_inactivity`, `disabled_fork` or `deleted`. */
  state: string;
  nodeId?: string;
  createdAt?: string;
  updatedAt?: string;
  deletedAt?: string;
  url?: string;
  htmlUrl?: string;
  badgeUrl?: string;
}

export interface WorkflowCache {
  id: number | string;
  key: string;
  ref?: string;
  version?: string;
  sizeInBytes?: number;
  createdAt?: string;
  lastAccessedAt?: string;
}

export interface WorkflowDispatch {
  workflowRunId?: number | string;
  runUrl?: string;
  htmlUrl?: string;
}

export interface WorkflowJob {
  id: number | string;
  runId: number | string;
  name: string;
  status: string;
  conclusion?: string;
  startedAt?: string;
  completedAt?: string;
  runAttempt?: number;
  workflowName?: string;
  headBranch?: string;
  headSha?: string;
  steps?: WorkflowStep[];
  labels?: string[];
  runnerId?: number | string;
  runnerName?: string;
  runnerGroupId?: number | string;
  runnerGroupName?: string;
  nodeId?: string;
  createdAt?: string;
  url?: string;
  htmlUrl?: string;
}

export interface WorkflowRun {
  id: number | string;
  workflowId: number | string;
  runNumber: number;
  event: string;
  headSha: string;
  name?: string;
  displayTitle?: string;
  path?: string;
  /** `completed` once it has ended. */
  status?: string;
  /** Such as `success`, `failure` or `cancelled`. Absent until it has ended. */
  conclusion?: string;
  runAttempt?: number;
  headBranch?: string;
  headCommit?: {
    id?: string;
    message?: string;
    timestamp?: string;
    author?: {
      name?: string;
      email?: string;
    };
    committer?: {
      name?: string;
      email?: string;
    };
  };
  headRepository?: RepositorySummary;
  actor?: Account;
  triggeringActor?: Account;
  pullRequests?: {
    id: number | string;
    number: number;
    head: {
      ref: string;
      sha: string;
    };
    base: {
      ref: string;
      sha: string;
    };
  }[];
  referencedWorkflows?: {
    path: string;
    sha: string;
    ref?: string;
  }[];
  checkSuiteId?: number | string;
  nodeId?: string;
  createdAt?: string;
  updatedAt?: string;
  runStartedAt?: string;
  url?: string;
  htmlUrl?: string;
}

export interface WorkflowStep {
  number: number;
  name: string;
  status: string;
  conclusion?: string;
  startedAt?: string;
  completedAt?: string;
}

export interface WorkflowTiming {
  /** By operating system: `UBUNTU`, `MACOS` or `WINDOWS`. */
  billable: Record<string, BillableTime>;
  runDurationMs?: number;
}
