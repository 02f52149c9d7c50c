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

export interface BillableTime {
  totalMs?: number;
  jobs?: number;
  jobRuns?: {
    jobId: number | string;
    durationMs: number;
  }[];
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
