import { peerProject } from "../scripts/peer";
import type { Arena } from "./arena";
import { measure, type Sample } from "./measure";
import type { Mix } from "./mixes";

export const TUNED = { parallel_requests: true, write_delay_ms: 1 };

export interface Peer {
  apply(): Promise<Sample>;
  /** Fails unless the plan is empty. */
  plan(settings?: object): Promise<Sample>;
}

function resourcesOf({ secrets = 0, variables = 0, webhooks = 0 }: Mix): object {
  const n = "${count.index}";
  const visibility = "private";
  return {
    github_actions_organization_secret: {
      all: { count: secrets, secret_name: `SECRET_${n}`, plaintext_value: `value-${n}`, visibility },
    },
    github_actions_organization_variable: {
      all: { count: variables, variable_name: `VARIABLE_${n}`, value: n, visibility },
    },
    github_organization_webhook: {
      all: {
        count: webhooks,
        events: ["push"],
        configuration: { url: `https://hooks.example.com/${n}`, content_type: "form" },
      },
    },
  };
}

/** The same objects as ours, declared for the peer, on a sandbox of its own. */
export async function peerFor(arena: Arena, mix: Mix, usual: object): Promise<Peer> {
  const [sandbox, folder] = [await arena.sandbox(), arena.folder()];
  const tofu = async (args: string[], settings = usual): Promise<Sample> =>
    measure(sandbox, { ...(await peerProject(folder, sandbox, resourcesOf(mix), settings)), args });
  return {
    apply: () => tofu(["apply", "-auto-approve"]),
    plan: (settings) => tofu(["plan", "-detailed-exitcode"], settings),
  };
}
