import { type Context, type World, slice } from "../../kit";

export interface Group {
  id: number;
  name: string;
  visibility: "all" | "selected" | "private";
  default: boolean;
  inherited: boolean;
  allows_public_repositories: boolean;
  restricted_to_workflows: boolean;
  selected_workflows: string[];
  workflow_restrictions_read_only: boolean;
  network_configuration_id?: string | null;
  repositoryIds: number[];
}

export interface Runner {
  id: number;
  runner_group_id: number;
  name: string;
  os: string;
  status: "online" | "offline";
  busy: boolean;
  ephemeral: boolean;
  labels: { id: number; name: string; type: "read-only" | "custom" }[];
}

export interface HostedRunner {
  id: number;
  name: string;
  runner_group_id: number;
  image: { id: string; source: string; version?: string | null };
  size: string;
  status: "Provisioning" | "Ready" | "Shutdown" | "Deleting" | "Stuck";
  maximum_runners: number;
  public_ip_enabled: boolean;
  image_gen: boolean;
}

export interface CustomImage {
  id: number;
  name: string;
  platform: string;
  versions: { version: string; state: string; size_gb: number; created_on: string; state_details: string }[];
}

/** The runners of an organization or a repository. A repository has only self-hosted ones. */
export interface Fleet {
  groups: Group[];
  runners: Runner[];
  hosted: HostedRunner[];
  images: CustomImage[];
}

export const DEFAULT_GROUP_ID = 1;

export const GROUP_DEFAULTS = {
  visibility: "all",
  default: false,
  inherited: false,
  allows_public_repositories: false,
  restricted_to_workflows: false,
  workflow_restrictions_read_only: false,
} as const;

const fleets = slice<Record<number, Fleet>>("runners", () => ({}));

/** The live runners of the organization or repository with this id. */
export function fleetOf(world: World, ownerId: number): Fleet {
  const named = { id: DEFAULT_GROUP_ID, name: "Default", default: true };
  const group = { ...GROUP_DEFAULTS, ...named, selected_workflows: [], repositoryIds: [] };
  return (world.state(fleets)[ownerId] ??= { groups: [group], runners: [], hosted: [], images: [] });
}

export function fleet(ctx: Context): Fleet {
  return fleetOf(ctx, (ctx.parents.repo ?? ctx.org).id);
}

/** Does what a machine does when it registers itself. */
export function registerRunner(world: World, ownerId: number, name: string, custom: string[] = []): Runner {
  const runner: Runner = {
    id: world.nextId(),
    runner_group_id: DEFAULT_GROUP_ID,
    name,
    os: "linux",
    status: "online",
    busy: false,
    ephemeral: false,
    labels: [
      ...["self-hosted", "Linux", "X64"].map((label, id) => ({ id: id + 1, name: label, type: "read-only" as const })),
      ...custom.map((label) => ({ id: world.nextId(), name: label, type: "custom" as const })),
    ],
  };
  fleetOf(world, ownerId).runners.push(runner);
  return runner;
}

/** Does what a workflow does when it takes a snapshot of its runner. */
export function addCustomImage(world: World, orgId: number, name: string, versions: string[]): CustomImage {
  const details = { state: "Ready", size_gb: 30, created_on: world.timestamp(), state_details: "None" };
  const image = {
    id: world.nextId(),
    name,
    platform: "linux-x64",
    versions: versions.map((version) => ({ version, ...details })),
  };
  fleetOf(world, orgId).images.push(image);
  return image;
}
