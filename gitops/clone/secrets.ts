import { z } from "zod";
import { path } from "../../api/path";
import { environments } from "../../sandbox/kit";
import { WITHHELD, copy } from "../../sandbox/model/copy";
import { hooks } from "../../sandbox/routes/webhooks/hooks";
import { entries, visibility, type Collection } from "../../sandbox/routes/secrets/store";
import { stamps, type Owner, type Part, type Source } from "./source";

type Noun = Collection["noun"];

const NOUNS: Noun[] = ["secrets", "variables"];
const KIND_OF = { secrets: "Secret", variables: "Variable" };

const entryReply = z.object({
  name: z.string().toUpperCase(),
  value: z.string().default(WITHHELD),
  visibility: visibility.optional(),
  ...stamps,
});

async function copyEntries(source: Source, { declared }: Owner, at: string, scope: string, noun: Noun): Promise<void> {
  const listed = await source.list(at, entryReply, { key: noun, perPage: noun === "variables" ? 30 : 100 });
  const withGrants = listed.map(async (entry) => {
    const isShared = entry.visibility === "selected";
    const repositoryIds = isShared ? await source.selectedIds(at + path`/${entry.name}`) : entry.visibility && [];
    return [entry.name, { ...entry, repositoryIds }] as const;
  });
  source.world.state(entries)[scope] = Object.fromEntries(await Promise.all(withGrants));
  if (noun === "secrets" && declared.some(({ inputs }) => inputs.encryptedValue !== undefined)) {
    const key = await source.get(`${at}/public-key`, z.object({ key_id: z.coerce.string() }));
    source.world.state(copy).keyIds[scope] = key.key_id;
  }
}

export const entryParts: Part[] = ["actions", "agents"].flatMap((family) =>
  NOUNS.map((noun): Part => {
    const below = `/${family}/${noun}`;
    return {
      label: `${noun} (${family})`,
      paths: [below],
      edition: family === "agents" ? "cloud" : undefined,
      kinds: [`Repo${KIND_OF[noun]}`],
      copy(source, owner) {
        const scope = `${owner.repository ? "repo" : "org"}/${owner.id}${below}`;
        return copyEntries(source, owner, owner.path + below, scope, noun);
      },
    };
  }),
);

const environmentReply = z
  .object({
    id: z.number(),
    name: z.string(),
    protection_rules: z.array(z.object({ wait_timer: z.number().optional() })).default([]),
    deployment_branch_policy: z
      .object({ protected_branches: z.boolean(), custom_branch_policies: z.boolean() })
      .nullable()
      .default(null),
    ...stamps,
  })
  .transform(({ protection_rules: rules, ...environment }) => ({
    ...environment,
    wait_timer: rules.find((rule) => rule.wait_timer)?.wait_timer ?? 0,
  }));

export const environmentPart: Part = {
  label: "environments",
  paths: ["/environments"],
  planIfPrivate: "team",
  kinds: ["EnvironmentSecret", "EnvironmentVariable"],
  async copy(source, owner) {
    const all = `${owner.path}/environments`;
    const listed = await source.list(all, environmentReply, { key: "environments" });
    source.world.state(environments)[owner.id] = listed;
    const copies = listed.flatMap(({ id, name }) =>
      NOUNS.map((noun) =>
        copyEntries(source, owner, all + path`/${name}/${noun}`, `environment/${id}/actions/${noun}`, noun),
      ),
    );
    await Promise.all(copies);
  },
};

const withheld = z
  .string()
  .nullish()
  .transform((value) => (value ? WITHHELD : undefined));

const hookReply = z.object({
  id: z.number(),
  events: z.array(z.string()),
  active: z.boolean(),
  config: z.object({
    url: z.string().default(""),
    content_type: z.enum(["json", "form"]).catch("form"),
    insecure_ssl: z.coerce.string().default("0"),
    username: z.string().optional().catch(undefined),
    secret: withheld,
    password: withheld,
  }),
  ...stamps,
});

export const webhookPart: Part = {
  label: "webhooks",
  paths: ["/hooks"],
  async copy(source, owner) {
    const listed = await source.list(`${owner.path}/hooks`, hookReply);
    source.world.state(hooks).push(...listed.map((hook) => ({ ...hook, orgId: owner.id, byOAuthApp: false })));
  },
};
