// Written by `npm run generate` from the schemas. Change those, not this file.

/** By kind, what rules see besides the inputs. */
export interface KindFacts {
  OrgSecret: {
    /** When it was created. */
    createdAt?: string;
    /** When it last changed. */
    updatedAt?: string;
    /** The names of the repositories that get it, by its visibility or a grant. */
    grantedTo: string[];
  };
  OrgVariable: {
    /** When it was created. */
    createdAt?: string;
    /** When it last changed. */
    updatedAt?: string;
    /** The names of the repositories that get it, by its visibility or a grant. */
    grantedTo: string[];
  };
  RepoSecret: {
    /** When it was created. */
    createdAt?: string;
    /** When it last changed. */
    updatedAt?: string;
  };
  RepoVariable: {
    /** When it was created. */
    createdAt?: string;
    /** When it last changed. */
    updatedAt?: string;
  };
  EnvironmentSecret: {
    /** When it was created. */
    createdAt?: string;
    /** When it last changed. */
    updatedAt?: string;
  };
  EnvironmentVariable: {
    /** When it was created. */
    createdAt?: string;
    /** When it last changed. */
    updatedAt?: string;
  };
  OrgWebhook: {
    /** Whether deliveries are signed. */
    hasSecret: boolean;
  };
  RepoWebhook: {
    /** Whether deliveries are signed. */
    hasSecret: boolean;
  };
  CodeSecurityConfiguration: {
    /** `organization`, `enterprise`, or `global` for a built-in one. */
    targetType?: string;
    /** It has a repository or is a default. In a plan, every one counts as in use. */
    inUse: boolean;
  };
  CodeSecurityAttachment: {
    /** The name of the configuration. */
    configurationName?: string;
    /** The attached repositories that may change the settings. */
    unenforced?: string[];
    /** The organization's repositories that have no configuration. */
    unconfigured?: string[];
  };
  RunnerGroup: {
    /** It is the organization's default group. */
    default: boolean;
    /** It belongs to the enterprise. */
    inherited: boolean;
    /** The enterprise sets which workflows may use it. */
    workflowsLocked: boolean;
  };
  OrgSettings: {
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
  };
  Repository: {
    /** Whether a code security configuration is attached. In a plan, a declared repository counts as having one. */
    configured: boolean;
    /** When it was last pushed to, or else created. */
    pushedAt?: string;
  };
}

/** By kind, the inputs that the server never returns. */
export interface SecretInputs {
  OrgSecret: "value" | "encryptedValue";
  RepoSecret: "value" | "encryptedValue";
  EnvironmentSecret: "value" | "encryptedValue";
  OrgWebhook: "secret" | "password";
  RepoWebhook: "secret";
}
