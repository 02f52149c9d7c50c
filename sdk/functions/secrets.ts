// Written by `npm run generate` from the schemas. Change those, not this file.
import type * as pulumi from "@pulumi/pulumi";
import { callForOutput, callInProgram } from "../../provider/program/call";
import { dataSource } from "../calls";
import type * as results from "./results";

/** The arguments of {@link listSecrets}. */
export interface ListSecretsArgs {
  /** An environment of the repository. */
  environment?: string;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: "actions" | "agents" | "dependabot" | "codespaces";
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The secrets of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 */
export function listSecrets(args?: ListSecretsArgs): Promise<results.SecretSummary[]> {
  return callInProgram(dataSource("listSecrets"), args);
}

/** The arguments of {@link listSecretsOutput}. */
export interface ListSecretsOutputArgs {
  /** An environment of the repository. */
  environment?: pulumi.Input<string>;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The secrets of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 *
 * As {@link listSecrets}, with Pulumi inputs and an output.
 */
export function listSecretsOutput(args?: ListSecretsOutputArgs): pulumi.Output<results.SecretSummary[]> {
  return callForOutput(dataSource("listSecrets"), args);
}

/** The arguments of {@link getSecret}. */
export interface GetSecretArgs {
  /** The secret's name. */
  name: string;
  /** An environment of the repository. */
  environment?: string;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: "actions" | "agents" | "dependabot" | "codespaces";
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * One secret of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 */
export function getSecret(args: GetSecretArgs): Promise<results.SecretSummary> {
  return callInProgram(dataSource("getSecret"), args);
}

/** The arguments of {@link getSecretOutput}. */
export interface GetSecretOutputArgs {
  /** The secret's name. */
  name: pulumi.Input<string>;
  /** An environment of the repository. */
  environment?: pulumi.Input<string>;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One secret of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 *
 * As {@link getSecret}, with Pulumi inputs and an output.
 */
export function getSecretOutput(args: GetSecretOutputArgs): pulumi.Output<results.SecretSummary> {
  return callForOutput(dataSource("getSecret"), args);
}

/** The arguments of {@link listInheritedSecrets}. */
export interface ListInheritedSecretsArgs {
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: "actions" | "agents";
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The secrets that a repository gets from its organization. */
export function listInheritedSecrets(args: ListInheritedSecretsArgs): Promise<results.SecretSummary[]> {
  return callInProgram(dataSource("listInheritedSecrets"), args);
}

/** The arguments of {@link listInheritedSecretsOutput}. */
export interface ListInheritedSecretsOutputArgs {
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The secrets that a repository gets from its organization.
 *
 * As {@link listInheritedSecrets}, with Pulumi inputs and an output.
 */
export function listInheritedSecretsOutput(
  args: ListInheritedSecretsOutputArgs,
): pulumi.Output<results.SecretSummary[]> {
  return callForOutput(dataSource("listInheritedSecrets"), args);
}

/** The arguments of {@link listSecretRepositories}. */
export interface ListSecretRepositoriesArgs {
  /** The secret's name. */
  name: string;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: "actions" | "agents" | "dependabot" | "codespaces";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The repositories that are selected for an organization's secret. */
export function listSecretRepositories(args: ListSecretRepositoriesArgs): Promise<results.RepositorySummary[]> {
  return callInProgram(dataSource("listSecretRepositories"), args);
}

/** The arguments of {@link listSecretRepositoriesOutput}. */
export interface ListSecretRepositoriesOutputArgs {
  /** The secret's name. */
  name: pulumi.Input<string>;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The repositories that are selected for an organization's secret.
 *
 * As {@link listSecretRepositories}, with Pulumi inputs and an output.
 */
export function listSecretRepositoriesOutput(
  args: ListSecretRepositoriesOutputArgs,
): pulumi.Output<results.RepositorySummary[]> {
  return callForOutput(dataSource("listSecretRepositories"), args);
}

/** The arguments of {@link listVariables}. */
export interface ListVariablesArgs {
  /** An environment of the repository. */
  environment?: string;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: "actions" | "agents";
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The variables of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 */
export function listVariables(args?: ListVariablesArgs): Promise<results.Variable[]> {
  return callInProgram(dataSource("listVariables"), args);
}

/** The arguments of {@link listVariablesOutput}. */
export interface ListVariablesOutputArgs {
  /** An environment of the repository. */
  environment?: pulumi.Input<string>;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The variables of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 *
 * As {@link listVariables}, with Pulumi inputs and an output.
 */
export function listVariablesOutput(args?: ListVariablesOutputArgs): pulumi.Output<results.Variable[]> {
  return callForOutput(dataSource("listVariables"), args);
}

/** The arguments of {@link getVariable}. */
export interface GetVariableArgs {
  /** The variable's name. */
  name: string;
  /** An environment of the repository. */
  environment?: string;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: "actions" | "agents";
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * One variable of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 */
export function getVariable(args: GetVariableArgs): Promise<results.Variable> {
  return callInProgram(dataSource("getVariable"), args);
}

/** The arguments of {@link getVariableOutput}. */
export interface GetVariableOutputArgs {
  /** The variable's name. */
  name: pulumi.Input<string>;
  /** An environment of the repository. */
  environment?: pulumi.Input<string>;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * One variable of an organization, or with `repository` of a repository, or with `environment` of one of its
 * environments.
 *
 * As {@link getVariable}, with Pulumi inputs and an output.
 */
export function getVariableOutput(args: GetVariableOutputArgs): pulumi.Output<results.Variable> {
  return callForOutput(dataSource("getVariable"), args);
}

/** The arguments of {@link listInheritedVariables}. */
export interface ListInheritedVariablesArgs {
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: "actions" | "agents";
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The variables that a repository gets from its organization. */
export function listInheritedVariables(args: ListInheritedVariablesArgs): Promise<results.Variable[]> {
  return callInProgram(dataSource("listInheritedVariables"), args);
}

/** The arguments of {@link listInheritedVariablesOutput}. */
export interface ListInheritedVariablesOutputArgs {
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
  /** The repository: `"web"`, `"acme/web"` or its id. */
  repository: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The variables that a repository gets from its organization.
 *
 * As {@link listInheritedVariables}, with Pulumi inputs and an output.
 */
export function listInheritedVariablesOutput(
  args: ListInheritedVariablesOutputArgs,
): pulumi.Output<results.Variable[]> {
  return callForOutput(dataSource("listInheritedVariables"), args);
}

/** The arguments of {@link listVariableRepositories}. */
export interface ListVariableRepositoriesArgs {
  /** The variable's name. */
  name: string;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: "actions" | "agents";
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** Stop after this many items. By default, all are read. */
  limit?: number;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/** The repositories that are selected for an organization's variable. */
export function listVariableRepositories(args: ListVariableRepositoriesArgs): Promise<results.RepositorySummary[]> {
  return callInProgram(dataSource("listVariableRepositories"), args);
}

/** The arguments of {@link listVariableRepositoriesOutput}. */
export interface ListVariableRepositoriesOutputArgs {
  /** The variable's name. */
  name: pulumi.Input<string>;
  /**
   * Whether Actions workflows or agents can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents">;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** Stop after this many items. By default, all are read. */
  limit?: pulumi.Input<number>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The repositories that are selected for an organization's variable.
 *
 * As {@link listVariableRepositories}, with Pulumi inputs and an output.
 */
export function listVariableRepositoriesOutput(
  args: ListVariableRepositoriesOutputArgs,
): pulumi.Output<results.RepositorySummary[]> {
  return callForOutput(dataSource("listVariableRepositories"), args);
}

/** The arguments of {@link getSecretsPublicKey}. */
export interface GetSecretsPublicKeyArgs {
  /** An environment of the repository. */
  environment?: string;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: "actions" | "agents" | "dependabot" | "codespaces";
  /** The repository. Left out, the call is about the organization. */
  repository?: string | number;
  /** The organization. Defaults to the `org` setting. */
  org?: string;
  /** The name of a second server or credential in the settings. */
  connection?: string;
}

/**
 * The public key for the secrets of an organization, or with `repository` of a repository, or with
 * `environment` of one of its environments.
 *
 * A value that is sealed with it can be given to a secret of the same scope and family as `encryptedValue`,
 * with this `keyId`.
 */
export function getSecretsPublicKey(args?: GetSecretsPublicKeyArgs): Promise<results.SecretsPublicKey> {
  return callInProgram(dataSource("getSecretsPublicKey"), args);
}

/** The arguments of {@link getSecretsPublicKeyOutput}. */
export interface GetSecretsPublicKeyOutputArgs {
  /** An environment of the repository. */
  environment?: pulumi.Input<string>;
  /**
   * Whether Actions workflows, agents, Dependabot or codespaces can use it.
   * @default "actions"
   */
  family?: pulumi.Input<"actions" | "agents" | "dependabot" | "codespaces">;
  /** The repository. Left out, the call is about the organization. */
  repository?: pulumi.Input<string | number>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: pulumi.Input<string>;
}

/**
 * The public key for the secrets of an organization, or with `repository` of a repository, or with
 * `environment` of one of its environments.
 *
 * A value that is sealed with it can be given to a secret of the same scope and family as `encryptedValue`,
 * with this `keyId`.
 *
 * As {@link getSecretsPublicKey}, with Pulumi inputs and an output.
 */
export function getSecretsPublicKeyOutput(
  args?: GetSecretsPublicKeyOutputArgs,
): pulumi.Output<results.SecretsPublicKey> {
  return callForOutput(dataSource("getSecretsPublicKey"), args);
}
