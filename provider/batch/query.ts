import { z } from "zod";
import type { Client } from "../../api/client";
import { ApiError, CharterError, hasStatus } from "../../api/errors";
import { gql, type GraphqlDocument } from "../../api/graphql";
import { SMALL_PAGE } from "../../api/graphql/connection";
import { parseReply } from "../../api/reply";
import type { Fragment, NodeType, Subject } from "./fragment";

/** Other clients report timeouts at 100 repositories a query, and some at 50. */
export const LARGEST_BATCH = 50;

const batchReply = z.object({
  data: z.object({ nodes: z.array(z.record(z.string(), z.unknown()).nullable()) }),
  errors: z.array(z.object({ path: z.tuple([z.literal("nodes"), z.number()], z.unknown()) })).default([]),
});
type BatchReply = z.output<typeof batchReply>;

/** Is told each reply that is whole. What it is not told must be read in another way. */
export type Receiver = (subject: Subject, fragment: Fragment, value: unknown) => void;

/** Sends the queries for one type of node, and remembers what the server could not answer. */
export class BatchQueries {
  private size = LARGEST_BATCH;
  private readonly refused = new Set<Fragment>();

  constructor(private readonly type: NodeType) {}

  canAsk(api: Client, fragment: Fragment): boolean {
    return api.transport.graphql.exists !== false && !this.refused.has(fragment);
  }

  /** Batches differ from run to run, so a read that can be resumed keeps each object's answers by themselves. */
  async read(api: Client, subjects: Subject[], fragments: Fragment[], receive: Receiver): Promise<void> {
    const parse: Receiver = (subject, fragment, node) =>
      receive(subject, fragment, fragment.reply.safeParse(node).data);
    const journal = api.transport.runtime.journal && (await api.journal());
    if (!journal) return this.fetch(api, subjects, fragments, parse);

    const nameOf = ({ nodeId }: Subject, { fields }: Fragment): string =>
      JSON.stringify([api.settings.baseUrl, nodeId, fields.text]);
    const groups = new Map<string, { lacking: Fragment[]; some: Subject[] }>();
    for (const subject of subjects) {
      const lacking = fragments.filter((fragment) => {
        const node = journal.recall(nameOf(subject, fragment));
        if (node !== undefined) parse(subject, fragment, node);
        return node === undefined;
      });
      const key = lacking.map((fragment) => fragments.indexOf(fragment)).join();
      const group = groups.get(key) ?? { lacking, some: [] };
      groups.set(key, group);
      group.some.push(subject);
    }
    const keep: Receiver = (subject, fragment, node) => {
      const own = Object.entries(node as object).filter(([name]) => name in fragment.reply.shape);
      journal.keep(nameOf(subject, fragment), Object.fromEntries(own));
      parse(subject, fragment, node);
    };
    await Promise.all([...groups.values()].map(({ some, lacking }) => this.fetch(api, some, lacking, keep)));
  }

  /** A failed request is no error here: the read that takes its place meets the cause again, and names it. */
  private async fetch(api: Client, subjects: Subject[], wanted: Fragment[], receive: Receiver): Promise<void> {
    const fragments = wanted.filter((fragment) => this.canAsk(api, fragment));
    if (fragments.length === 0) return;
    const again = (some: Subject[], asked = fragments): Promise<void> => this.fetch(api, some, asked, receive);
    if (subjects.length > this.size) {
      await Promise.all(split(subjects, this.size).map((some) => again(some)));
      return;
    }

    let reply: BatchReply;
    try {
      reply = await this.send(api, subjects, fragments);
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      if (mayPassIfSmaller(error, subjects.length)) {
        const half = Math.ceil(subjects.length / 2);
        // One heavy object must not make all later batches tiny.
        this.size = Math.min(this.size, Math.max(half, SMALL_PAGE));
        await Promise.all(split(subjects, half).map((some) => again(some)));
      } else if (isAboutFields(error)) {
        if (fragments.length > 1) await Promise.all(fragments.map((fragment) => again(subjects, [fragment])));
        else for (const fragment of fragments) this.refused.add(fragment);
      }
      return;
    }
    const lost = [...deliver(reply, subjects, fragments, receive)];
    await Promise.all(
      lost.map(([culprit, some]) =>
        again(
          some,
          fragments.filter((other) => other !== culprit),
        ),
      ),
    );
  }

  private async send(api: Client, subjects: Subject[], fragments: Fragment[]): Promise<BatchReply> {
    const sorted = fragments.toSorted((a, b) => (a.fields.text < b.fields.text ? -1 : 1));
    const query = gql`
      query ($ids: [ID!]!) {
        nodes(ids: $ids) { ... on ${this.type.name} { databaseId ${joined(sorted.map(({ fields }) => fields))} } }
      }
      ${joined(sorted.flatMap(({ definitions }) => definitions ?? []))}
    `;
    const variables = { ids: subjects.map(({ nodeId }) => nodeId) };
    const options = { canShrink: true, repeatable: subjects.length <= SMALL_PAGE, acceptsGaps: true };
    const reply = await api.transport.graphqlTime.run(() => api.sendGraphql(query, variables, options));
    return parseReply(reply, batchReply);
  }
}

/** An error in a field that cannot be null takes its whole node along. Returns those nodes, by the fragment at fault. */
function deliver(
  { data: { nodes }, errors }: BatchReply,
  subjects: Subject[],
  fragments: Fragment[],
  receive: Receiver,
): Map<Fragment, Subject[]> {
  const lost = new Map<Fragment, Subject[]>();
  for (const [index, subject] of subjects.entries()) {
    const culprits = errors
      .filter(({ path }) => path[1] === index)
      .map(({ path }) => fragments.find(({ reply }) => String(path[2]) in reply.shape));
    if (culprits.includes(undefined)) continue;
    const [node, culprit] = [nodes[index], culprits[0]];
    if (!node && culprit) lost.set(culprit, [...(lost.get(culprit) ?? []), subject]);
    if (node?.databaseId !== subject.id) continue;
    for (const fragment of fragments) {
      if (!culprits.includes(fragment)) receive(subject, fragment, node);
    }
  }
  return lost;
}

/** A gateway's error or a cut connection may be a timeout. A small batch has been sent again by then. */
function mayPassIfSmaller(error: CharterError, size: number): boolean {
  if (!(error instanceof ApiError)) return false;
  if (error.graphql === "too heavy") return size > 1;
  return size > SMALL_PAGE && (error.status === undefined ? !error.graphql : error.status >= 500);
}

/** The server lacks a field, or the credential a scope for one. */
function isAboutFields(error: CharterError): boolean {
  const isLimit = hasStatus(error, 403) && /RATE_LIMIT/.test(error.reason);
  return (
    error instanceof ApiError &&
    !isLimit &&
    (error.graphql === "unknown field" || (error.graphql === "refused" && hasStatus(error, 403)))
  );
}

function joined(parts: GraphqlDocument[]): GraphqlDocument {
  return parts.reduce(
    (all, part) => gql`
      ${all}
      ${part}
    `,
    gql``,
  );
}

function split<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, n) => items.slice(n * size, (n + 1) * size));
}
