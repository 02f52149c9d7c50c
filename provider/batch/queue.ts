import { setImmediate as nextTurn } from "node:timers/promises";
import type { Context } from "../context";
import { demandFor, FEW, type Round } from "./demand";
import type { Fragment, NodeType, Subject } from "./fragment";
import type { BatchQueries } from "./query";

/** A stack may have only a few of the organization's objects, so reading ahead stays in proportion to what it asks. */
const AHEAD_FOR_EACH_ASKED = 4;
const MOST_AHEAD_AT_ONCE = 150;

interface Answer {
  startedAt: number;
  done: Promise<void>;
  value?: unknown;
}

/** The questions that go out together. */
interface Wave {
  questions: Map<number, { subject: Subject; answers: Map<Fragment, Answer> }>;
  done: Promise<void>;
}

/** Gathers one round's questions about one type of node into batches, and keeps the answers. */
export class BatchQueue {
  private readonly answers = new Map<Fragment, Map<number, Answer>>();
  private wave: Wave | undefined;
  private readAhead = 0;

  constructor(
    private readonly type: NodeType,
    private readonly queries: BatchQueries,
    private readonly round: Round,
  ) {}

  async ask(context: Context, fragment: Fragment, subject: Subject): Promise<unknown> {
    const answer =
      this.usable(context, fragment, subject) ??
      this.add(context, (this.wave ??= this.open(context)), fragment, subject);
    await answer.done;
    return answer.value;
  }

  private usable({ notBefore }: Context, fragment: Fragment, { id }: Subject): Answer | undefined {
    const answer = this.answers.get(fragment)?.get(id);
    return answer && answer.startedAt >= notBefore ? answer : undefined;
  }

  private add({ clock }: Context, { questions, done }: Wave, fragment: Fragment, subject: Subject): Answer {
    const answer = { startedAt: clock.now(), done };
    const question = questions.get(subject.id) ?? { subject, answers: new Map<Fragment, Answer>() };
    questions.set(subject.id, question);
    question.answers.set(fragment, answer);
    this.answers.set(fragment, (this.answers.get(fragment) ?? new Map<number, Answer>()).set(subject.id, answer));
    return answer;
  }

  private open(context: Context): Wave {
    const wave: Wave = {
      questions: new Map(),
      done: nextTurn().then(async () => {
        try {
          if (context.readsAhead) await this.addNext(context, wave);
        } finally {
          this.wave = undefined;
        }
        await this.send(context, wave);
      }),
    };
    return wave;
  }

  /** The engine asks for a few resources at a time, and programs mostly declare them in the order of their names. */
  private async addNext(context: Context, wave: Wave): Promise<void> {
    const inDemand = [...this.answers.keys()].filter((fragment) => demandFor(this.round, fragment) > FEW);
    const asked = Math.max(...inDemand.map((fragment) => demandFor(this.round, fragment)));
    const room = Math.min(MOST_AHEAD_AT_ONCE, AHEAD_FOR_EACH_ASKED * asked - this.readAhead);
    // Objects that cannot be listed are still read when they are asked for.
    const all = room > 0 ? await this.type.all(context).catch(() => []) : [];
    const sorted = all
      .filter(({ nodeId }) => nodeId)
      .sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
    const start = Math.max(
      0,
      sorted.findIndex(({ id }) => wave.questions.has(id)),
    );
    const lacking = (subject: Subject): Fragment[] => inDemand.filter((each) => !this.usable(context, each, subject));
    const next = [...sorted.slice(start), ...sorted.slice(0, start)].filter((each) => lacking(each).length > 0);
    for (const subject of next.slice(0, room)) {
      this.readAhead++;
      for (const fragment of lacking(subject)) this.add(context, wave, fragment, subject);
    }
  }

  /** Objects that need the same fragments share queries. The order is fixed, so that a resumed read repeats them. */
  private async send({ api }: Context, { questions }: Wave): Promise<void> {
    const known = [...this.answers.keys()];
    const groups = new Map<string, { fragments: Fragment[]; subjects: Subject[] }>();
    for (const { subject, answers } of [...questions.values()].sort((a, b) => a.subject.id - b.subject.id)) {
      const key = known.map((fragment) => answers.has(fragment)).join();
      const group = groups.get(key) ?? { fragments: known.filter((fragment) => answers.has(fragment)), subjects: [] };
      groups.set(key, group);
      group.subjects.push(subject);
    }
    const receive = ({ id }: Subject, fragment: Fragment, value: unknown): void => {
      const answer = questions.get(id)?.answers.get(fragment);
      if (answer) answer.value = value;
    };
    await Promise.all(
      [...groups.values()].map(({ subjects, fragments }) => this.queries.read(api, subjects, fragments, receive)),
    );
  }
}
