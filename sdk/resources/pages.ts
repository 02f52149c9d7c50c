// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";

/** The inputs of {@link RepoPages}. */
export interface RepoPagesArgs {
  /** `workflow` leaves publishing to an Actions workflow. `legacy` publishes `source`, and is implied by it. */
  buildType?: pulumi.Input<"legacy" | "workflow">;
  /** What is published. */
  source?: pulumi.Input<{
    /** The branch. It must exist. */
    branch: pulumi.Input<string>;
    /** The folder. A new site uses `/` when this is left out. */
    path?: pulumi.Input<"/" | "/docs">;
  }>;
  /** The custom domain. An empty one removes it. Not on GitHub Enterprise Server. */
  cname?: pulumi.Input<string>;
  /** Redirect HTTP to HTTPS. A change of domain turns it off, unless it is declared. */
  httpsEnforced?: pulumi.Input<boolean>;
  /**
   * `false` shows the site only to those who can read the repository. It needs a private or internal repository
   * on Enterprise Cloud.
   */
  public?: pulumi.Input<boolean>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
  /** Take over the object if it exists already. */
  adopt?: pulumi.Input<boolean>;
}

/**
 * The GitHub Pages site of a repository.
 *
 * **The site of a private repository can be public.** With `public: false`, nothing is published until the site
 * is private, and a new site is turned off again if it cannot be. Only the fields that are declared are
 * managed.
 *
 * With a custom domain, `httpsEnforced: true` waits for its certificate, which GitHub gets only once the
 * domain's DNS points there. So do not make those records depend on this resource.
 *
 * A delete unpublishes the site. Remove its DNS records first or verify the domain, or anyone can publish under
 * it. GitHub turns on the site of `<org>.github.io` by itself, so give that one `adopt: true`.
 */
export class RepoPages extends CharterResource {
  /** `workflow` leaves publishing to an Actions workflow. `legacy` publishes `source`, and is implied by it. */
  declare readonly buildType: pulumi.Output<"legacy" | "workflow" | undefined>;
  /** What is published. */
  declare readonly source: pulumi.Output<
    | {
        /** The branch. It must exist. */
        branch: string;
        /** The folder. A new site uses `/` when this is left out. */
        path?: "/" | "/docs";
      }
    | undefined
  >;
  /** The custom domain. An empty one removes it. Not on GitHub Enterprise Server. */
  declare readonly cname: pulumi.Output<string | undefined>;
  /** Redirect HTTP to HTTPS. A change of domain turns it off, unless it is declared. */
  declare readonly httpsEnforced: pulumi.Output<boolean | undefined>;
  /**
   * `false` shows the site only to those who can read the repository. It needs a private or internal repository
   * on Enterprise Cloud.
   */
  declare readonly public: pulumi.Output<boolean | undefined>;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  declare readonly repository: pulumi.Output<string | number>;
  /** The organization. Defaults to the `org` setting. */
  declare readonly org: pulumi.Output<string | undefined>;
  /** The name of a second server or credential in the settings. */
  declare readonly connection: pulumi.Output<string | undefined>;
  /** The address of the site. */
  declare readonly htmlUrl: pulumi.Output<string | undefined>;

  constructor(name: string, args: RepoPagesArgs, opts?: pulumi.CustomResourceOptions) {
    super(kindNamed("RepoPages"), name, args, opts);
  }
}
