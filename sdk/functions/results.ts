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

export interface ActivityEvent {
  id: string;
  /** Such as `PushEvent` or `WatchEvent`. */
  type?: string;
  actor?: EventActor;
  org?: EventActor;
  repo?: EventRepository;
  /** Depends on the event type, and keeps the API's field names. */
  payload?: Record<string, unknown>;
  public?: boolean;
  createdAt?: string;
}

export interface AddressRange {
  prefix?: string;
  length?: number;
  enabled?: boolean;
}

export interface AdvisoryVulnerability {
  package?: {
    ecosystem: string;
    name?: string;
  };
  vulnerableVersionRange?: string;
  /** Set in a global advisory. */
  firstPatchedVersion?: string;
  /** Set in a repository advisory. */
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

export interface AuditEvent {
  action: string;
  createdAt: string;
  id?: string;
  /** The login at the time. Absent for what GitHub did by itself. */
  actor?: string;
  actorId?: number;
  actorIsBot?: boolean;
  operationType?: string;
  /** As `owner/name`, at the time. */
  repository?: string;
  repositoryId?: number;
  /** As `organization/slug`, at the time. */
  team?: string;
  /** The person whom the action concerns. */
  user?: string;
  environment?: string;
  /** Of the secret, variable, ruleset or protected branch. */
  name?: string;
  hookId?: number;
  rulesetId?: number;
  permission?: string;
  visibility?: string;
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

export interface Branch {
  name: string;
  commit: BranchCommit;
  protected?: boolean;
  protection?: BranchProtection;
  protectionUrl?: string;
  links?: {
    self?: string;
    html?: string;
  };
}

export interface BranchCommit {
  sha: string;
  url?: string;
  htmlUrl?: string;
  nodeId?: string;
  commit?: GitCommit;
  commentsUrl?: string;
  author?: Account;
  committer?: Account;
  parents?: GitPointer[];
}

export interface BranchProtection {
  enabled?: boolean;
  requiredStatusChecks?: RequiredStatusChecks;
}

export interface BranchSummary {
  name: string;
  commit: GitPointer;
  protected?: boolean;
  protection?: BranchProtection;
  protectionUrl?: string;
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

export interface CodeMatch {
  name: string;
  path: string;
  repository: RepositorySummary;
  sha?: string;
  url?: string;
  gitUrl?: string;
  htmlUrl?: string;
  fileSize?: number;
  language?: string;
  score?: number;
  textMatches?: TextMatch[];
}

export interface CodeSearch {
  /** How many matches the server counted. */
  totalCount: number;
  /** The search timed out, so matches may be missing. */
  incompleteResults: boolean;
  /** There are more matches than the 1,000 that a search can return. */
  capped: boolean;
  items: CodeMatch[];
}

export interface CommitVerification {
  verified: boolean;
  reason?: string;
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

export interface ContentEntry {
  /** `file`, `directory`, `symlink` or `submodule`. */
  type: string;
  name: string;
  path: string;
  /** The SHA of the blob or tree, or of a submodule's commit. */
  sha: string;
  size: number;
  url?: string;
  gitUrl?: string;
  htmlUrl?: string;
}

export interface Contents {
  /** `file`, `directory`, `symlink` or `submodule`. */
  type: string;
  name: string;
  path: string;
  /** The SHA of the blob or tree, or of a submodule's commit. */
  sha: string;
  size: number;
  url?: string;
  gitUrl?: string;
  htmlUrl?: string;
  entries?: ContentEntry[];
  /** GitHub lists at most 1,000 entries, and there may be more. */
  truncated?: boolean;
  /** Where a symlink points. */
  target?: string;
  submoduleGitUrl?: string;
}

export interface CustomImage {
  id: number | string;
  name: string;
  platform?: string;
  source?: string;
  state?: string;
  latestVersion?: string;
  versionsCount?: number;
  totalVersionsSize?: number;
}

export interface CustomImageVersion {
  version: string;
  state?: string;
  stateDetails?: string;
  sizeGb?: number;
  createdOn?: string;
}

export interface CvssScore {
  vectorString?: string;
  score?: number;
}

export interface DependencyChange {
  changeType: "added" | "removed";
  manifest: string;
  name: string;
  vulnerabilities: DependencyVulnerability[];
  ecosystem?: string;
  version?: string;
  packageUrl?: string;
  license?: string;
  sourceRepositoryUrl?: string;
  scope?: string;
}

export interface DependencyVulnerability {
  severity: string;
  advisoryGhsaId: string;
  advisorySummary?: string;
  advisoryUrl?: string;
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

export interface DirectoryListing {
  entries: ContentEntry[];
  /** GitHub lists at most 1,000 entries, and there may be more. */
  truncated: boolean;
}

export interface Download {
  /** The absolute path. */
  file: string;
  bytes: number;
  sha256: string;
}

export interface EventActor {
  id?: number;
  login?: string;
  displayLogin?: string;
  gravatarId?: string;
  url?: string;
  avatarUrl?: string;
}

export interface EventRepository {
  id?: number;
  name?: string;
  url?: string;
}

export interface ExternalGroup {
  groupId: number;
  groupName: string;
  /** @default [] */
  teams: ExternalGroupTeam[];
  members: ExternalGroupMember[];
  updatedAt?: string;
}

export interface ExternalGroupMember {
  memberId: number;
  memberLogin: string;
  memberName?: string;
  memberEmail?: string;
}

export interface ExternalGroupSummary {
  groupId: number;
  groupName: string;
  updatedAt?: string;
}

export interface ExternalGroupTeam {
  teamId: number;
  teamName: string;
}

export interface FileContents {
  /** `file`, `directory`, `symlink` or `submodule`. */
  type: string;
  name: string;
  path: string;
  /** The SHA of the blob or tree, or of a submodule's commit. */
  sha: string;
  size: number;
  url?: string;
  gitUrl?: string;
  htmlUrl?: string;
  /** The exact bytes. */
  contentBase64: string;
  /** The text, decoded from UTF-8 or UTF-16, without any byte order mark. A binary file has none. */
  content?: string;
}

export interface GitCommit {
  message: string;
  author?: GitSignature;
  committer?: GitSignature;
  tree?: GitPointer;
  url?: string;
  commentCount?: number;
  verification?: CommitVerification;
}

export interface GitPointer {
  sha: string;
  url?: string;
  htmlUrl?: string;
}

export interface GitSignature {
  name?: string;
  email?: string;
  date?: string;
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
  /** When GitHub reviewed it. The field has this name in both dialects. */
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

export interface HostedRunnerDetails {
  id: number | string;
  name: string;
  /** `Provisioning`, `Ready`, `Shutdown`, `Deleting` or `Stuck`. */
  status: string;
  runnerGroupId?: number | string;
  platform?: string;
  imageDetails?: HostedRunnerImage;
  machineSizeDetails?: HostedRunnerSize;
  maximumRunners?: number;
  publicIpEnabled?: boolean;
  publicIps?: AddressRange[];
  imageGen?: boolean;
  lastActiveOn?: string;
}

export interface HostedRunnerImage {
  id: string;
  displayName?: string;
  source?: string;
  platform?: string;
  sizeGb?: number;
  version?: string;
}

export interface HostedRunnerLimits {
  publicIps: {
    maximum: number;
    currentUsage: number;
  };
}

export interface HostedRunnerSize {
  id: string;
  cpuCores?: number;
  memoryGb?: number;
  storageGb?: number;
}

export interface ImportProgress {
  /** In turn `detecting`, `importing`, `mapping`, `pushing` and `complete`, unless there is a `problem`. */
  status: string;
  /** Why the import is stuck, and what to do. Absent if there is no problem. */
  problem?: string;
  statusText?: string;
  vcs?: string;
  vcsUrl?: string;
  /** From 0 to 100, while importing. */
  percent?: number;
  commitCount?: number;
  pushPercent?: number;
  failedStep?: string;
  errorMessage?: string;
  projectChoices?: {
    vcs?: string;
    humanName?: string;
    tfvcProject?: string;
  }[];
  /** `opt_in`, `opt_out` or `undecided`. */
  useLfs?: string;
  hasLargeFiles?: boolean;
  largeFilesSize?: number;
  largeFilesCount?: number;
  authorsCount?: number;
  url?: string;
  htmlUrl?: string;
}

export interface Installation {
  id: number;
  appId?: number;
  appSlug?: string;
  account?: {
    id?: number;
    login?: string;
    type?: string;
    /** An enterprise has this in place of a login. */
    slug?: string;
  };
  targetId?: number;
  targetType?: string;
  /** `all` or `selected`. */
  repositorySelection?: string;
  /** The level of each permission, under the API's name for it. */
  permissions?: Record<string, string>;
  events?: string[];
  htmlUrl?: string;
  createdAt?: string;
  updatedAt?: string;
  suspendedAt?: string;
}

export interface IssueMatch {
  id: number | string;
  number: number;
  title: string;
  state: string;
  nodeId?: string;
  body?: string;
  stateReason?: string;
  user?: Account;
  authorAssociation?: string;
  assignee?: Account;
  assignees?: Account[];
  labels?: {
    name?: string;
    color?: string;
    description?: string;
  }[];
  milestone?: {
    number?: number;
    title?: string;
    state?: string;
    dueOn?: string;
  };
  comments?: number;
  locked?: boolean;
  draft?: boolean;
  /** Set only for a pull request. */
  pullRequest?: {
    url?: string;
    htmlUrl?: string;
    diffUrl?: string;
    patchUrl?: string;
    mergedAt?: string;
  };
  createdAt?: string;
  updatedAt?: string;
  closedAt?: string;
  url?: string;
  htmlUrl?: string;
  repositoryUrl?: string;
  score?: number;
  textMatches?: TextMatch[];
}

export interface IssueSearch {
  /** How many matches the server counted. */
  totalCount: number;
  /** The search timed out, so matches may be missing. */
  incompleteResults: boolean;
  /** There are more matches than the 1,000 that a search can return. */
  capped: boolean;
  items: IssueMatch[];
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

export interface ListedRepository {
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
  topics?: string[];
  homepage?: string;
  isTemplate?: boolean;
  hasIssues?: boolean;
  hasProjects?: boolean;
  hasWiki?: boolean;
  hasDiscussions?: boolean;
  language?: string;
  cloneUrl?: string;
  sshUrl?: string;
  createdAt?: string;
  pushedAt?: string;
}

export interface MarketplaceAccount {
  id: number;
  login: string;
  type?: string;
  url?: string;
  email?: string;
  organizationBillingEmail?: string;
  marketplacePurchase?: MarketplacePurchase;
  marketplacePendingChange?: MarketplaceChange;
}

export interface MarketplaceChange {
  id?: number;
  plan?: MarketplacePlan;
  effectiveDate?: string;
  unitCount?: number;
}

export interface MarketplacePlan {
  id: number;
  name: string;
  number?: number;
  description?: string;
  state?: string;
  /** `FREE`, `FLAT_RATE` or `PER_UNIT`. */
  priceModel?: string;
  monthlyPriceInCents?: number;
  yearlyPriceInCents?: number;
  hasFreeTrial?: boolean;
  unitName?: string;
  bullets?: string[];
  url?: string;
  accountsUrl?: string;
}

export interface MarketplacePurchase {
  plan?: MarketplacePlan;
  billingCycle?: string;
  nextBillingDate?: string;
  unitCount?: number;
  onFreeTrial?: boolean;
  freeTrialEndsOn?: string;
  updatedAt?: string;
}

export interface Migration {
  id: number;
  /** `pending`, `exporting`, `exported` or `failed`. */
  state: string;
  guid?: string;
  nodeId?: string;
  owner?: Account;
  repositories?: RepositorySummary[];
  lockRepositories?: boolean;
  excludeMetadata?: boolean;
  excludeGitData?: boolean;
  excludeAttachments?: boolean;
  excludeReleases?: boolean;
  excludeOwnerProjects?: boolean;
  orgMetadataOnly?: boolean;
  url?: string;
  archiveUrl?: string;
  createdAt?: string;
  updatedAt?: string;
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

export interface NotificationMarking {
  /** False if there are so many that GitHub marks them in the background. */
  finished: boolean;
  message?: string;
}

export interface NotificationSubject {
  title: string;
  type: string;
  url?: string;
  latestCommentUrl?: string;
}

export interface NotificationThread {
  id: string;
  subject: NotificationSubject;
  /** Why the user was notified, such as `mention`, `review_requested` or `subscribed`. */
  reason: string;
  unread: boolean;
  updatedAt: string;
  repository?: RepositorySummary;
  lastReadAt?: string;
  url?: string;
  subscriptionUrl?: string;
}

export interface OAuthAuthorization {
  id?: number | string;
  url?: string;
  scopes?: string[];
  tokenLastEight?: string;
  hashedToken?: string;
  app?: {
    clientId?: string;
    name?: string;
    url?: string;
  };
  user?: Account;
  note?: string;
  noteUrl?: string;
  fingerprint?: string;
  createdAt?: string;
  updatedAt?: string;
  expiresAt?: string;
}

export interface OrgCacheUsage {
  totalActiveCachesCount: number;
  totalActiveCachesSizeInBytes: number;
}

export interface OrgMember {
  /** `owner`, `member`, `outside_collaborator`, or for an invitation also `billing_manager`. */
  role: string;
  /** Absent for an invitation to an email address. */
  login?: string;
  /** The user's id. An invitation does not give it. */
  id?: number;
  /** Where an invitation went. */
  email?: string;
}

export interface OrgTeam {
  id: number;
  name: string;
  slug: string;
  nodeId?: string;
  description?: string;
  /** `closed` or `secret`. */
  privacy?: string;
  notificationSetting?: string;
  permission?: string;
  /** `organization` or `enterprise`. */
  type?: string;
  parent?: OrgTeamParent;
  ldapDn?: string;
  htmlUrl?: string;
}

export interface OrgTeamDetails {
  id: number;
  name: string;
  slug: string;
  nodeId?: string;
  description?: string;
  /** `closed` or `secret`. */
  privacy?: string;
  notificationSetting?: string;
  permission?: string;
  /** `organization` or `enterprise`. */
  type?: string;
  parent?: OrgTeamParent;
  ldapDn?: string;
  htmlUrl?: string;
  membersCount?: number;
  reposCount?: number;
  createdAt?: string;
  updatedAt?: string;
}

export interface OrgTeamParent {
  id: number;
  name: string;
  slug: string;
}

export interface OrganizationPlan {
  name: string;
  seats?: number;
  filledSeats?: number;
}

export interface OrganizationProfile {
  id: number;
  login: string;
  nodeId?: string;
  htmlUrl?: string;
  avatarUrl?: string;
  createdAt?: string;
  archivedAt?: string;
  publicRepos?: number;
  ownedPrivateRepos?: number;
  plan?: OrganizationPlan;
  name?: string;
  description?: string;
  company?: string;
  blog?: string;
  location?: string;
  email?: string;
  twitterUsername?: string;
  defaultRepositoryPermission?: string;
  secretScanningPushProtectionCustomLink?: string;
  hasOrganizationProjects?: boolean;
  hasRepositoryProjects?: boolean;
  membersCanCreateRepositories?: boolean;
  membersCanCreatePublicRepositories?: boolean;
  membersCanCreatePrivateRepositories?: boolean;
  membersCanCreateInternalRepositories?: boolean;
  membersCanCreatePages?: boolean;
  membersCanCreatePublicPages?: boolean;
  membersCanCreatePrivatePages?: boolean;
  membersCanForkPrivateRepositories?: boolean;
  webCommitSignoffRequired?: boolean;
  deployKeysEnabledForRepositories?: boolean;
  secretScanningPushProtectionCustomLinkEnabled?: boolean;
  /** Whether the domains of its profile are verified. Only the web interface does that. */
  isVerified?: boolean;
  /**
   * Whether everyone must have two-factor authentication. Only the web interface sets it, and only an owner is
   * told.
   */
  twoFactorRequirementEnabled?: boolean;
  /** The default branch of new repositories. Only the web interface sets it, and only an owner is told. */
  defaultRepositoryBranch?: string;
  /**
   * Whether a repository's admins can delete or transfer it. Only the web interface sets it, and only an owner is
   * told.
   */
  membersCanDeleteRepositories?: boolean;
  /**
   * Whether a repository's admins can change its visibility. Only the web interface sets it, and only an owner is
   * told.
   */
  membersCanChangeRepoVisibility?: boolean;
  /**
   * Whether a repository's admins can invite outside collaborators. Only the web interface sets it, and only an
   * owner is told.
   */
  membersCanInviteOutsideCollaborators?: boolean;
  /** Whether a repository's admins can delete issues. Only the web interface sets it, and only an owner is told. */
  membersCanDeleteIssues?: boolean;
  /** Whether members can create teams. Only the web interface sets it, and only an owner is told. */
  membersCanCreateTeams?: boolean;
  /** Whether members can see dependency insights. Only the web interface sets it, and only an owner is told. */
  membersCanViewDependencyInsights?: boolean;
  /**
   * Whether those who can only read can start discussions. Only the web interface sets it, and only an owner is
   * told.
   */
  readersCanCreateDiscussions?: boolean;
  /**
   * Whether comments in private repositories show full names. Only the web interface sets it, and only an owner
   * is told.
   */
  displayCommenterFullNameSettingEnabled?: boolean;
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
  /** When the rate limit resets, in seconds since 1970. */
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

export interface RenderedFile {
  /** `file`, `directory`, `symlink` or `submodule`. */
  type: string;
  name: string;
  path: string;
  /** The SHA of the blob or tree, or of a submodule's commit. */
  sha: string;
  size: number;
  url?: string;
  gitUrl?: string;
  htmlUrl?: string;
  html: string;
}

export interface RenewedAuthorization {
  token: string;
  id?: number | string;
  url?: string;
  scopes?: string[];
  tokenLastEight?: string;
  hashedToken?: string;
  app?: {
    clientId?: string;
    name?: string;
    url?: string;
  };
  user?: Account;
  note?: string;
  noteUrl?: string;
  fingerprint?: string;
  createdAt?: string;
  updatedAt?: string;
  expiresAt?: string;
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

export interface RepositoryDetails {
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
  topics?: string[];
  homepage?: string;
  isTemplate?: boolean;
  hasIssues?: boolean;
  hasProjects?: boolean;
  hasWiki?: boolean;
  hasDiscussions?: boolean;
  language?: string;
  cloneUrl?: string;
  sshUrl?: string;
  createdAt?: string;
  pushedAt?: string;
  allowMergeCommit?: boolean;
  allowSquashMerge?: boolean;
  allowRebaseMerge?: boolean;
  allowAutoMerge?: boolean;
  allowUpdateBranch?: boolean;
  deleteBranchOnMerge?: boolean;
  allowForking?: boolean;
  webCommitSignoffRequired?: boolean;
  parent?: RepositorySummary;
  templateRepository?: RepositorySummary;
  customProperties?: Record<string, unknown>;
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

export interface RequiredStatusCheck {
  context: string;
  appId?: number;
}

export interface RequiredStatusChecks {
  enforcementLevel?: string;
  contexts?: string[];
  checks?: RequiredStatusCheck[];
}

export interface RunnerDownload {
  os: string;
  architecture: string;
  downloadUrl: string;
  filename: string;
  sha256Checksum?: string;
  /** A short-lived bearer token, where the URL needs one. */
  tempDownloadToken?: string;
}

export interface RunnerGroupDetails {
  id: number | string;
  name: string;
  /** `all`, `private` or `selected`. */
  visibility: string;
  default?: boolean;
  /** Whether the group is inherited from the enterprise. */
  inherited?: boolean;
  allowsPublicRepositories?: boolean;
  inheritedAllowsPublicRepositories?: boolean;
  restrictedToWorkflows?: boolean;
  selectedWorkflows?: string[];
  workflowRestrictionsReadOnly?: boolean;
  networkConfigurationId?: string;
}

export interface RunnerJitConfig {
  runner: SelfHostedRunner;
  /** For the runner's `--jitconfig`. */
  encodedJitConfig: string;
}

export interface RunnerLabel {
  name: string;
  id?: number | string;
  /** `read-only` or `custom`. */
  type?: string;
}

export interface RunnerToken {
  token: string;
  expiresAt: string;
}

export interface SecretSummary {
  name: string;
  createdAt?: string;
  updatedAt?: string;
  /** `all`, `private` or `selected`. Only an organization's have one. */
  visibility?: string;
  selectedRepositoriesUrl?: string;
}

export interface SecretsPublicKey {
  keyId: string;
  /** In Base64. */
  key: string;
}

export interface SecuredRepository {
  status: string;
  repository: RepositorySummary;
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

export interface SecurityConfiguration {
  id: number;
  name: string;
  /** `organization`, `enterprise`, or `global` for one that is built in. */
  targetType?: string;
  description?: string;
  advancedSecurity?: string;
  codeSecurity?: string;
  secretProtection?: string;
  dependencyGraph?: string;
  dependencyGraphAutosubmitAction?: string;
  dependabotAlerts?: string;
  dependabotSecurityUpdates?: string;
  dependabotDelegatedAlertDismissal?: string;
  codeScanningDefaultSetup?: string;
  codeScanningDelegatedAlertDismissal?: string;
  secretScanning?: string;
  secretScanningPushProtection?: string;
  secretScanningDelegatedBypass?: string;
  secretScanningValidityChecks?: string;
  secretScanningNonProviderPatterns?: string;
  secretScanningGenericSecrets?: string;
  secretScanningDelegatedAlertDismissal?: string;
  secretScanningExtendedMetadata?: string;
  privateVulnerabilityReporting?: string;
  enforcement?: string;
  dependencyGraphAutosubmitActionOptions?: {
    labeledRunners?: boolean;
  };
  codeScanningDefaultSetupOptions?: {
    runnerType?: string;
    runnerLabel?: string;
  };
  codeScanningOptions?: {
    allowAdvanced?: boolean;
  };
  secretScanningDelegatedBypassOptions?: {
    /** @default [] */
    reviewers: {
      reviewerId: number;
      reviewerType: string;
      mode?: string;
    }[];
  };
  url?: string;
  htmlUrl?: string;
  createdAt?: string;
  updatedAt?: string;
}

export interface SecurityDefault {
  defaultForNewRepos: string;
  configuration: SecurityConfiguration;
}

export interface SelfHostedRunner {
  id: number | string;
  name: string;
  /** `online` or `offline`. */
  status: string;
  labels: RunnerLabel[];
  os?: string;
  busy?: boolean;
  /** Whether the runner is removed after one job. */
  ephemeral?: boolean;
  runnerGroupId?: number | string;
  version?: string;
}

export interface SnapshotReceipt {
  id: number | string;
  /** `SUCCESS`, or `ACCEPTED` if it was stored without changing the repository's graph. */
  result: string;
  createdAt?: string;
  message?: string;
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

export interface TextMatch {
  objectUrl?: string;
  objectType?: string;
  property?: string;
  fragment?: string;
  matches?: {
    text: string;
    /** Its start and its end in `fragment`. */
    indices: number[];
  }[];
}

export interface TokenRequest {
  id: number | string;
  owner: Account;
  /** `all`, `subset` or `none`. */
  repositorySelection: string;
  permissions: {
    /** The level of each permission, under the API's name for it. */
    organization?: Record<string, string>;
    /** The level of each permission, under the API's name for it. */
    repository?: Record<string, string>;
    /** The level of each permission, under the API's name for it. */
    other?: Record<string, string>;
  };
  reason?: string;
  repositoriesUrl?: string;
  createdAt?: string;
  tokenId?: number | string;
  tokenName?: string;
  tokenExpired?: boolean;
  /** Left out for a token that never expires. */
  tokenExpiresAt?: string;
  tokenLastUsedAt?: string;
}

export interface TokenReviews {
  /** The requests that the server accepted. */
  requestIds: (number | string)[];
}

export interface UserProfile {
  id: number;
  login: string;
  type?: string;
  nodeId?: string;
  name?: string;
  company?: string;
  blog?: string;
  location?: string;
  email?: string;
  bio?: string;
  siteAdmin?: boolean;
  htmlUrl?: string;
  avatarUrl?: string;
  createdAt?: string;
  updatedAt?: string;
}

export interface Variable {
  name: string;
  value: string;
  createdAt?: string;
  updatedAt?: string;
  /** `all`, `private` or `selected`. Only an organization's have one. */
  visibility?: string;
  selectedRepositoriesUrl?: string;
}

export interface Webhook {
  id: number | string;
  events: string[];
  active: boolean;
  config: WebhookConfig;
  name?: string;
  type?: string;
  url?: string;
  pingUrl?: string;
  deliveriesUrl?: string;
  createdAt?: string;
  updatedAt?: string;
}

export interface WebhookConfig {
  contentType: string;
  insecureSsl: boolean;
  hasSecret: boolean;
  /** Where deliveries go. */
  url?: string;
  username?: string;
}

export interface WebhookDelivery {
  id: number | string;
  /** The same for a delivery and its redeliveries. */
  guid: string;
  event: string;
  action?: string;
  deliveredAt?: string;
  throttledAt?: string;
  redelivery?: boolean;
  /** In seconds. */
  duration?: number;
  status?: string;
  /** The receiver's answer. */
  statusCode?: number;
  installationId?: number;
  repositoryId?: number;
  url?: string;
  request?: {
    headers?: Record<string, unknown>;
    /** The event's payload, with the API's field names. */
    payload?: unknown;
  };
  response?: {
    headers?: Record<string, unknown>;
    payload?: unknown;
  };
}

export interface WebhookDeliverySummary {
  id: number | string;
  /** The same for a delivery and its redeliveries. */
  guid: string;
  event: string;
  action?: string;
  deliveredAt?: string;
  throttledAt?: string;
  redelivery?: boolean;
  /** In seconds. */
  duration?: number;
  status?: string;
  /** The receiver's answer. */
  statusCode?: number;
  installationId?: number;
  repositoryId?: number;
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
