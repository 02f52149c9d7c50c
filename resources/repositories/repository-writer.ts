import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { hasStatus } from "../../api/errors";
import { parseReply } from "../../api/reply";
import { snakeCase } from "../../api/text";
import { same } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import { sameName } from "../../provider/location";
import { MissingReferenceError } from "../../provider/referent";
import { notApplicable } from "../../provider/refusal";
import { replyOf, repositoryReply, type Repository } from "../../provider/repositories";
import { renameBranch } from "../contents/branch-rename";
import { fetchName } from "../contents/branches";
import { mergeTexts, type Inputs } from "./repository-inputs";
import { fetchById, hasCommits, settleSight } from "./repository-lookup";
import { securityBody } from "./repository-security";
import { DEPENDABOT_PATHS, SETTINGS, setOutputs, untold, valuesOf } from "./repository-values";

/** The server may refuse these merely for being present, so they are never sent with the value that they have. */
const TOUCHY = [
  "name",
  "visibility",
  "archived",
  "defaultBranch",
  "allowForking",
  "webCommitSignoffRequired",
  "hasProjects",
];

/** Makes one repository match, in the order that the server needs. */
export class RepositoryWriter {
  constructor(
    private repository: Repository,
    private readonly inputs: Inputs,
    private readonly context: Context,
  ) {}

  /** Writes those of `changed` that differ. A read can be stale, so those in `edited` are written in any case. */
  async write(changed: ReadonlySet<string>, edited: ReadonlySet<string> = new Set()): Promise<void> {
    const { inputs, context } = this;
    const isDue = (input: keyof Inputs): boolean =>
      changed.has(input) &&
      inputs[input] !== undefined &&
      (this.differs(input) || (edited.has(input) && !TOUCHY.includes(input)));
    if (this.repository.archived && !isDue("archived")) {
      this.requireNothingLeft(changed);
      return this.finish();
    }
    const branchStep = isDue("defaultBranch") ? await this.branchStep() : undefined;

    if (this.repository.archived) await this.patch({ archived: false });
    if (isDue("visibility")) await this.changeVisibility();
    if (branchStep === "rename") await this.renameFirstBranch();
    await this.patch({
      ...this.settingsBody(isDue),
      ...(branchStep === "select" && { default_branch: inputs.defaultBranch }),
    });
    if (isDue("securityAndAnalysis")) await this.patch(this.securityBody());
    if (isDue("topics")) await this.putTopics();
    if (isDue("vulnerabilityAlerts") && inputs.vulnerabilityAlerts) await this.turn("vulnerabilityAlerts");
    if (isDue("securityUpdates")) await this.turnSecurityUpdates();
    if (isDue("vulnerabilityAlerts") && !inputs.vulnerabilityAlerts) await this.turn("vulnerabilityAlerts");
    if (inputs.archived && isDue("archived")) await this.patch({ archived: true });

    const values = valuesOf(this.repository);
    if (branchStep === "skip") delete values.defaultBranch;
    context.confirm(values, untold(inputs, { values }));
    await this.finish();
  }

  private async finish(): Promise<void> {
    await this.record(this.repository);
    delete this.context.memo.unfinished;
  }

  private differs(input: keyof Inputs): boolean {
    const [wanted, live] = [this.inputs[input], valuesOf(this.repository)[input]];
    if (input === "name") return !sameName(this.inputs.name, this.repository.name);
    if (input === "securityAndAnalysis") return Object.keys(this.securityBody()).length > 0;
    return !same({ unordered: true }, wanted, live);
  }

  /** Archiving is the last step, so where that was part of the change, what cannot be read any more was done before it. */
  private requireNothingLeft(changed: ReadonlySet<string>): void {
    const live = valuesOf(this.repository);
    const left = ([...changed] as (keyof Inputs)[]).filter(
      (input) =>
        this.inputs[input] !== undefined &&
        (live[input] === undefined ? !changed.has("archived") : this.differs(input)),
    );
    if (left.length > 0)
      throw notApplicable(`The repository is archived: declare \`archived: false\` to change ${left.join(" and ")}.`);
  }

  private async branchStep(): Promise<"select" | "rename" | "skip"> {
    const { context, repository } = this;
    const { defaultBranch = "" } = this.inputs;
    if ((await fetchName(context.inRepository(repository), defaultBranch)) === defaultBranch) return "select";
    if (!(await hasCommits(context, repository))) {
      context.announce(
        "warning: defaultBranch does not apply yet, as the repository is empty. The first branch that is pushed becomes the default.",
      );
      return "skip";
    }
    if (context.memo.unfinished) return "rename";
    throw new MissingReferenceError(
      "defaultBranch: there is no such branch. Make it with `Branch` or `BranchRename` in an earlier run.",
    );
  }

  private async renameFirstBranch(): Promise<void> {
    const { context, repository } = this;
    await renameBranch(
      context.inRepository(repository),
      repository.defaultBranch ?? "",
      this.inputs.defaultBranch ?? "",
    );
    await this.record(repositoryReply.parse({ ...replyOf(repository), default_branch: this.inputs.defaultBranch }));
  }

  private async changeVisibility(): Promise<void> {
    const { context } = this;
    const { visibility } = this.inputs;
    await settleSight(context);
    await this.patch({ visibility });
    // A reply that contradicts the request fails the step, and there is nothing to wait for.
    if (this.repository.visibility !== visibility) return;
    await context.waitFor(
      "the new visibility",
      async () => (await fetchById(context, this.repository.id))?.visibility === visibility,
    );
  }

  private settingsBody(isDue: (input: keyof Inputs) => boolean): Props {
    const due = (["name", ...SETTINGS] as const).filter(isDue);
    // A title and a message are valid only as a pair.
    const partners = mergeTexts.flatMap(({ title, message }) =>
      isDue(title) || isDue(message) ? [title, message] : [],
    );
    const given = [...due, ...partners].filter((input) => this.inputs[input] !== undefined);
    return Object.fromEntries(given.map((input) => [snakeCase(input), this.inputs[input]]));
  }

  private securityBody(): Props {
    const { securityAndAnalysis: live } = valuesOf(this.repository);
    return securityBody(this.inputs.securityAndAnalysis ?? {}, live ?? {}, this.repository.visibility);
  }

  private async putTopics(): Promise<void> {
    const reply = await this.context.api.put(`${this.repository.path}/topics`, { names: this.inputs.topics });
    const { names } = parseReply(reply, z.object({ names: z.array(z.string()) }));
    await this.record(repositoryReply.parse({ ...replyOf(this.repository), topics: names }));
  }

  private async turn(setting: keyof typeof DEPENDABOT_PATHS): Promise<void> {
    await this.context.api.request(
      this.inputs[setting] ? "PUT" : "DELETE",
      `${this.repository.path}/${DEPENDABOT_PATHS[setting]}`,
    );
  }

  /** Without alerts, updates are off, and the server refuses even to turn them off. */
  private async turnSecurityUpdates(): Promise<void> {
    const address = `${this.repository.path}/${DEPENDABOT_PATHS.vulnerabilityAlerts}`;
    const isMoot =
      !this.inputs.securityUpdates &&
      !(await this.context.api.find(
        address,
        z.unknown().transform(() => true),
      ));
    if (!isMoot) await this.turn("securityUpdates");
  }

  private async patch(body: Props): Promise<void> {
    if (Object.keys(body).length === 0) return;
    const { context } = this;
    const reply = await context.waitFor("an earlier change of visibility", () =>
      context.api.patch(this.repository.path, body).catch(async (error: unknown) => {
        if (!hasStatus(error, 422)) throw error;
        if (/visibility change is still in progress/i.test(error.reason)) return undefined;
        await this.readAfterRefusal();
        throw error;
      }),
    );
    await this.record(parseReply(reply, repositoryReply));
  }

  /** A PATCH is not atomic: a refused one may have taken effect in part. */
  private async readAfterRefusal(): Promise<void> {
    const now = await fetchById(this.context, this.repository.id);
    if (!now || isDeepStrictEqual(valuesOf(now), valuesOf(this.repository))) return;
    this.context.wrote = true;
    await this.record(now);
  }

  private async record(repository: Repository): Promise<void> {
    await this.context.repositories.record(repository, this.repository);
    this.repository = repository;
    setOutputs(repository, this.context);
  }
}
