import type { Sandbox } from "../../../sandbox";
import type { Gh } from "../clients/gh";
import type { OurResource } from "../clients/ours";
import type { TerraformResource } from "../clients/terraform";

/** The same few objects, in the words of each client. A topic may use the objects of those before it. */
export interface Topic {
  /** Makes what no client can, such as an account. */
  arrange?(sandbox: Sandbox): void;
  ours: OurResource[];
  terraform(sandbox: Sandbox): TerraformResource[];
  ghCreates(gh: Gh, sandbox: Sandbox): Promise<void>;
  ghReads(gh: Gh, sandbox: Sandbox): Promise<void>;
  /** Asks the sandbox for what no client can read back. */
  check?(sandbox: Sandbox): void;
}

/** An attribute of another Terraform resource, such as `github_team.core.id`. It also orders the two. */
export const attribute = (path: string) => `\${${path}}`;
