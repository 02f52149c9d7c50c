// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listRepositories}. */
export interface ListRepositoriesArgs {
  /** Its name is one of these, in any case. `*` stands for any text. */
  names?: string[];
  /** It has one of these topics. */
  topics?: string[];
  /** Each of these custom properties has the value, or one of the values. */
  properties?: Record<string, string | boolean | (string | boolean)[]>;
  /** It has this visibility, or one of these. */
  visibility?: "public" | "private" | "internal" | ("public" | "private" | "internal")[];
  /** It is archived, or it is not. By default both are selected. */
  archived?: boolean;
  /** Leaves out those that match one of these name patterns or sets of conditions. */
  except?: (
    | string
    | {
        /** Its name is one of these, in any case. `*` stands for any text. */
        names?: string[];
        /** It has one of these topics. */
        topics?: string[];
        /** Each of these custom properties has the value, or one of the values. */
        properties?: Record<string, string | boolean | (string | boolean)[]>;
        /** It has this visibility, or one of these. */
        visibility?: "public" | "private" | "internal" | ("public" | "private" | "internal")[];
        /** It is archived, or it is not. By default both are selected. */
        archived?: boolean;
      }
  )[];
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The organization's repositories that meet every condition, by name.
 *
 * It holds only those that the credential can see, and no temporary fork of a security advisory. `properties`
 * needs the permission `organization_custom_properties: read`.
 */
export function listRepositories(args?: ListRepositoriesArgs): Promise<results.ListedRepository[]> {
  return callInProgram(dataSource("listRepositories"), args);
}

/** The arguments of {@link listRepositoriesOutput}. */
export interface ListRepositoriesOutputArgs {
  /** Its name is one of these, in any case. `*` stands for any text. */
  names?: pulumi.Input<pulumi.Input<string>[]>;
  /** It has one of these topics. */
  topics?: pulumi.Input<pulumi.Input<string>[]>;
  /** Each of these custom properties has the value, or one of the values. */
  properties?: pulumi.Input<Record<string, pulumi.Input<string | boolean | pulumi.Input<string | boolean>[]>>>;
  /** It has this visibility, or one of these. */
  visibility?: pulumi.Input<"public" | "private" | "internal" | pulumi.Input<"public" | "private" | "internal">[]>;
  /** It is archived, or it is not. By default both are selected. */
  archived?: pulumi.Input<boolean>;
  /** Leaves out those that match one of these name patterns or sets of conditions. */
  except?: pulumi.Input<
    pulumi.Input<
      | string
      | {
          /** Its name is one of these, in any case. `*` stands for any text. */
          names?: pulumi.Input<pulumi.Input<string>[]>;
          /** It has one of these topics. */
          topics?: pulumi.Input<pulumi.Input<string>[]>;
          /** Each of these custom properties has the value, or one of the values. */
          properties?: pulumi.Input<Record<string, pulumi.Input<string | boolean | pulumi.Input<string | boolean>[]>>>;
          /** It has this visibility, or one of these. */
          visibility?: pulumi.Input<
            "public" | "private" | "internal" | pulumi.Input<"public" | "private" | "internal">[]
          >;
          /** It is archived, or it is not. By default both are selected. */
          archived?: pulumi.Input<boolean>;
        }
    >[]
  >;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The organization's repositories that meet every condition, by name.
 *
 * It holds only those that the credential can see, and no temporary fork of a security advisory. `properties`
 * needs the permission `organization_custom_properties: read`.
 *
 * As {@link listRepositories}, with Pulumi inputs and an output.
 */
export function listRepositoriesOutput(args?: ListRepositoriesOutputArgs): pulumi.Output<results.ListedRepository[]> {
  return callForOutput(dataSource("listRepositories"), args);
}

/** The arguments of {@link getRepository}. */
export interface GetRepositoryArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * A repository with its settings.
 *
 * A former name returns the renamed or transferred repository, so check `fullName` in the result.
 */
export function getRepository(args: GetRepositoryArgs): Promise<results.RepositoryDetails> {
  return callInProgram(dataSource("getRepository"), args);
}

/** The arguments of {@link getRepositoryOutput}. */
export interface GetRepositoryOutputArgs {
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * A repository with its settings.
 *
 * A former name returns the renamed or transferred repository, so check `fullName` in the result.
 *
 * As {@link getRepository}, with Pulumi inputs and an output.
 */
export function getRepositoryOutput(args: GetRepositoryOutputArgs): pulumi.Output<results.RepositoryDetails> {
  return callForOutput(dataSource("getRepository"), args);
}
