import * as charter from "pulumi-charter";

const mix = JSON.parse(process.env.BENCH_MIX ?? "") as Record<string, number | undefined>;
const numbers = (count = 0): number[] => Array.from({ length: count }, (_, index) => index);

for (const n of numbers(mix.secrets)) new charter.OrgSecret(`s${n}`, { name: `SECRET_${n}`, value: `value-${n}` });
for (const n of numbers(mix.variables)) new charter.OrgVariable(`v${n}`, { name: `VARIABLE_${n}`, value: `${n}` });
for (const n of numbers(mix.webhooks)) new charter.OrgWebhook(`w${n}`, { url: `https://hooks.example.com/${n}` });

for (const r of numbers(mix.repositories)) {
  const repository = `repo-${String(r + 1).padStart(4, "0")}`;
  for (const n of numbers(5)) {
    new charter.RepoSecret(`${repository}-s${n}`, { repository, name: `SECRET_${n}`, value: `value-${n}` });
    new charter.RepoVariable(`${repository}-v${n}`, { repository, name: `VARIABLE_${n}`, value: `${n}` });
  }
}
