// Written by `npm run generate` from the schemas. Change those, not this file.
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
