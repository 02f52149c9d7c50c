import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../scripts/files";

const FILES = { cloud: "ghec", server: "ghes-3.19" };

const shapeOf = (path: string) => path.replace(/\{[^}]*\}/g, "{}");

/** The published OpenAPI description of one edition, from `@octokit/openapi`. */
export class Description {
  private readonly document: any;
  private readonly paths: Map<string, any>;

  constructor(readonly edition: keyof typeof FILES) {
    const file = join(ROOT, "node_modules/@octokit/openapi/generated", `${FILES[edition]}.json`);
    this.document = JSON.parse(readFileSync(file, "utf8"));
    this.paths = new Map(Object.entries(this.document.paths).map(([path, item]) => [shapeOf(path), item]));
  }

  operation(method: string, route: string) {
    return this.paths.get(shapeOf(route))?.[method.toLowerCase()];
  }

  /** What a `$ref` points to, or the node itself. */
  resolve(node: any): any {
    const steps: string[] | undefined = node?.$ref?.split("/").slice(1);
    return steps ? this.resolve(steps.reduce((parent, step) => parent[step], this.document)) : node;
  }

  /** The schema and examples of a request body or of a reply, if it is JSON. */
  json(bodyOrReply: any) {
    return this.resolve(bodyOrReply)?.content?.["application/json"];
  }

  exampleReplies(method: string, route: string): { status: number; body: unknown }[] {
    const replies = Object.entries(this.operation(method, route)?.responses ?? {});
    return replies
      .filter(([status]) => status.startsWith("2"))
      .flatMap(([status, reply]) =>
        Object.values(this.json(reply)?.examples ?? {}).map((example) => ({
          status: Number(status),
          body: JSON.parse(JSON.stringify(this.resolve(example).value ?? null), (_, part) =>
            part?.$ref ? this.resolve(part).value : part,
          ),
        })),
      );
  }
}

export const descriptions = () => [new Description("cloud"), new Description("server")];
