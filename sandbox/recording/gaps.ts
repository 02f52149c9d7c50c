import type { Intake } from "../core/intake";
import type { Route } from "../core/route";
import type { Service } from "../core/service";
import type { World } from "../core/state";
import { accounts, repositoryAt, repositoryById } from "../model/accounts";
import { type Gap, isAtOrBelow } from "../model/copy";
import { routes } from "../routes";
import type { UnreadPath } from "./types";

const OWNER = /^\/(repos)\/[^/]+\/[^/]+|^\/(repositories|orgs|organizations|enterprises)\/[^/]+/;

/** A path in lower case, split after its owner. A path of the server itself has an empty `ownerType` and `owner`. */
interface Address {
  ownerType: string;
  owner: string;
  rest: string;
}

/** A list or a setting, which a copy has as a whole or lacks as a whole. */
interface Section extends Address {
  intake: Intake;
  /** What the copy then refuses, below the owner. */
  paths: Pick<Gap, "path" | "exact">[];
}

function split(path: string): Address {
  const [owner = "", repos, ownerType = repos ? "repositories" : ""] = OWNER.exec(path.toLowerCase()) ?? [];
  return { ownerType, owner, rest: path.toLowerCase().slice(owner.length) };
}

/** Gaps name a repository by its id, which survives a rename. */
function addressOf(world: World, path: string): Address {
  const address = split(path);
  const [, segment, login = "", name = ""] = address.owner.split("/");
  const repo = segment === "repos" ? repositoryAt(world, login, name) : undefined;
  return repo ? { ...address, owner: `/repositories/${repo.id}` } : address;
}

function sectionsOf(all: Route[]): Section[] {
  const candidates = all.flatMap(({ path, intake }) => {
    const address = split(path);
    if (!intake || intake.createsOwners) return [];
    return { ...address, intake, isDetail: intake.detail ?? address.rest.includes("{") };
  });
  return candidates.flatMap(({ isDetail, ...section }) => {
    const { ownerType, rest, intake } = section;
    // A section below this one is read by itself, so it is not missing when this one is.
    const exact = candidates.some(
      (other) => !other.isDetail && other.ownerType === ownerType && other.rest.startsWith(`${rest}/`),
    );
    const own = isDetail ? [] : [{ path: rest, ...(exact && { exact }) }];
    return { ...section, paths: [...own, ...(intake.covers ?? []).map((path) => ({ path }))] };
  });
}

/** What the copy must refuse: first what could not be read, and then what nobody tried to read. */
export function gapsOf(service: Service, read: string[], unread: UnreadPath[]): Gap[] {
  const { world } = service;
  const sections = sectionsOf(routes);
  const addresses = read.map((path) => addressOf(world, path));
  const coverage: Coverage = {
    paths: new Set(addresses.map(({ owner, rest }) => owner + rest)),
    repositoryIds: [...new Set(addresses.flatMap(({ owner }) => /^\/repositories\/(\d+)$/.exec(owner)?.[1] ?? []))].map(
      Number,
    ),
  };
  // A path that failed explains its whole section better than a partial reply explains one path.
  const failures = [...unread.filter(({ exact }) => !exact), ...unread.filter(({ exact }) => exact)];
  const gaps = [
    ...failures.flatMap((failure) => gapsOfFailure(addressOf(world, failure.path), failure, sections)),
    ...sections.flatMap((section) => gapsOfSkipped(world, section, coverage)),
    ...sections.flatMap((section) => gapsOfSkippedItems(service, section, coverage)),
  ];
  const first = new Map<string, Gap>();
  for (const gap of gaps) {
    const key = JSON.stringify([gap.path, gap.exact, gap.except]);
    if (!first.has(key)) first.set(key, gap);
  }
  return [...first.values()];
}

interface Coverage {
  paths: Set<string>;
  /** The repositories in which anything was read. */
  repositoryIds: number[];
}

function gapsOfFailure({ ownerType, owner, rest }: Address, failure: UnreadPath, sections: Section[]): Gap[] {
  const { exact, reason, answer } = failure;
  if (exact) return [{ path: owner + rest, exact, reason, answer }];
  const nearness = ({ rest: own, paths }: Section): number =>
    Math.max(0, ...[own, ...paths.map(({ path }) => path)].map((path) => (isAtOrBelow(rest, path) ? path.length : 0)));
  const [nearest] = sections
    .filter((section) => section.ownerType === ownerType && section.paths.length > 0 && nearness(section) > 0)
    .sort((a, b) => nearness(b) - nearness(a));
  const paths = nearest ? [...nearest.paths, { path: rest, exact: true }] : [{ path: rest, exact: rest === "" }];
  return paths.map((each) => ({ ...each, path: owner + each.path, reason, answer }));
}

function ownersOf(world: World, ownerType: string): string[] {
  const { orgs, enterprises } = world.state(accounts);
  const names = ownerType === "enterprises" ? enterprises.map(({ slug }) => slug) : orgs.map(({ login }) => login);
  return ownerType === "" ? [""] : names.map((name) => `/${ownerType}/${name.toLowerCase()}`);
}

function gapsOfSkipped(world: World, { ownerType, rest, intake, paths }: Section, coverage: Coverage): Gap[] {
  if (ownerType !== "repositories") {
    const reason = intake.whyUnread ?? "it was left out.";
    const owners = ownersOf(world, ownerType).filter((owner) => !coverage.paths.has(owner + rest));
    return owners.flatMap((owner) => paths.map((each) => ({ ...each, path: owner + each.path, reason })));
  }
  const except = coverage.repositoryIds.filter((id) => {
    const repo = repositoryById(world, id);
    return coverage.paths.has(`/repositories/${id}${rest}`) || (repo && intake.onlyFor?.(repo) === false);
  });
  const reason = intake.whyUnread ?? "it belongs to a repository that was left out.";
  return paths.map((each) => ({ ...each, path: `/repositories/*${each.path}`, except, reason }));
}

/** For a route with a parameter of its own, such as the secrets of each environment. */
function gapsOfSkippedItems(service: Service, { ownerType, rest, intake }: Section, coverage: Coverage): Gap[] {
  if (!intake.each) return [];
  const { world } = service;
  const owners =
    ownerType === "repositories"
      ? coverage.repositoryIds.flatMap((id) => (repositoryById(world, id) ? `/repositories/${id}` : []))
      : ownersOf(world, ownerType);
  return owners.flatMap((owner) => {
    const request = {
      method: "GET",
      path: owner + rest,
      query: new URLSearchParams(),
      headers: {},
      text: "",
      origin: "",
    };
    return (intake.each?.(service.contextFor(request)) ?? [])
      .map((value) => owner + rest.replace(/\{\w+\}/, () => encodeURIComponent(value).toLowerCase()))
      .filter((path) => !coverage.paths.has(path))
      .map((path) => ({ path, reason: intake.whyUnread ?? "it was left out." }));
  });
}
