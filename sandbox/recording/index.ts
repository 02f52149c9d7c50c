import { Context, type ApiRequest } from "../core/context";
import { respell } from "../core/dialect";
import { DERIVED } from "../core/intake";
import { resolveOptions } from "../core/options";
import { createRouter, type Match } from "../core/router";
import { Service } from "../core/service";
import { bookkeeping } from "../core/state";
import { GRAPHQL } from "../graphql/operation";
import { graphqlRoute } from "../graphql/route";
import { addFormerName, enterpriseNamed } from "../model/accounts";
import { FIRST_OWN_ID, copy } from "../model/copy";
import { credentials } from "../model/tokens";
import { routes } from "../routes";
import { SnapshotError } from "../snapshot";
import { gapsOf } from "./gaps";
import { takeInQueries } from "./graphql";
import { reasonFor } from "./rejection";
import type { RecordedReply, RecordedSnapshot, Recording, RejectedReply, UnreadPath } from "./types";

interface Matched {
  reply: RecordedReply;
  request: ApiRequest;
  match?: Match;
}

/**
 * Builds a snapshot from the replies of another server, by giving each to the intake of its route. A sandbox that
 * starts from it refuses requests for whatever was not read, so that nothing unread looks empty.
 */
export function snapshotFromRecording(recording: Recording): RecordedSnapshot {
  const { now, dialect, edition = "all", plan, graphql, enterprises = [], formerNames = [] } = recording;
  const settings = resolveOptions({ dialect, snapshot: { version: 1, now, slices: {} } });
  const service = new Service(settings, createRouter(routes, dialect), () => false);
  const { world } = service;
  world.state(bookkeeping).lastId = FIRST_OWN_ID;
  for (const slug of enterprises) enterpriseNamed(world, slug);

  const queries = recording.replies.filter(({ path }) => path === GRAPHQL);
  const replies = recording.replies.filter(({ path }) => path !== GRAPHQL);
  const matched = replies.map((reply): Matched => {
    const request = requestOf(reply);
    return { reply, request, match: service.match(request) };
  });
  const rejected: RejectedReply[] = [];
  const unread = [...(recording.unread ?? [])];
  for (const each of matched.sort(parentsFirst)) {
    const { path, status } = each.reply;
    if (each.match?.route.intake === DERIVED) continue;
    if (status === 403) unread.push({ path, exact: true, reason: "the server did not let it be read (403)." });
    const reason = takeIn(service, each);
    if (reason === undefined || status >= 300) continue;
    if (each.match?.route.intake?.createsOwners) throw new SnapshotError(`${path} cannot be copied. ${reason}`);
    // The paths below a rejected reply fail only because their parents are missing.
    if (!rejected.some((other) => path.startsWith(`${other.path}/`))) rejected.push({ path, reason });
  }
  for (const { repositoryId, name } of formerNames) addFormerName(world, repositoryId, name);

  unread.push(
    ...rejected.map(({ path, reason }): UnreadPath => ({ path, reason: `its reply could not be used. ${reason}` })),
  );
  rejected.push(...takeInQueries(graphqlContext(service), queries));
  const read = matched
    .filter(
      ({ reply, request, match }) => reply.status < 300 && match?.route.intake?.coversWhen?.(request.query) !== false,
    )
    .map(({ reply }) => reply.path);
  world.state(copy).gaps = gapsOf(service, read, unread);

  // Without this slice, a sandbox makes new credentials as it starts, with an App in each organization.
  const { [credentials.name]: unused, ...slices } = service.store.snapshot().slices;
  return { snapshot: { version: 1, now, dialect, edition, plan, graphql, slices }, rejected };
}

function graphqlContext(service: Service): Context {
  const request = requestOf({ method: "POST", path: GRAPHQL, status: 200 });
  return new Context(service.store, service.visit(request, { route: graphqlRoute, pattern: GRAPHQL, params: {} }));
}

function requestOf({ method, path, query, sent }: RecordedReply): ApiRequest {
  const text = sent === undefined ? "" : JSON.stringify(sent);
  return { method, path, query: new URLSearchParams(query), headers: {}, text, origin: "" };
}

/** Owners come first, and repositories last, as their settings are stored as differences from the organization's. */
function parentsFirst(a: Matched, b: Matched): number {
  const stage = ({ match }: Matched): number =>
    match?.route.intake?.createsOwners ? 0 : match?.pattern.startsWith("/repos/") ? 2 : 1;
  const depth = ({ match }: Matched): number => match?.pattern.split("/").length ?? 0;
  return stage(a) - stage(b) || depth(a) - depth(b);
}

/** Returns the reason if the reply cannot be taken in. */
function takeIn(service: Service, { reply, request, match }: Matched): string | undefined {
  const intake = match?.route.intake;
  if (!match || !intake) return "The sandbox has no intake for this route.";
  try {
    const ctx = intake.createsOwners
      ? new Context(service.store, service.visit(request, match))
      : service.contextFor(request);
    if (reply.status < 300) intake.take(ctx, respell(reply.body, service.settings.dialect));
    else intake.refused?.(ctx, reply.status);
    return undefined;
  } catch (error) {
    return reasonFor(error);
  }
}
