// The picture of the whole that an audit's page opens on.
import { Markup, markup, type Part } from "./markup";
import { groupBy, RESULTS, type Report, type Result, type Rule, type Tally } from "./model";
import { withCommas } from "./wording";

/** Each result has a sign too, for print and for those who cannot tell the colors apart. */
const SIGNS: Record<Result, string> = { f: "×", i: "↑", u: "?", e: "e", p: "✓", "-": "" };
const COUNTS: [keyof Tally, Result][] = [
  ["passed", "p"],
  ["failed", "f"],
  ["excepted", "e"],
  ["unchecked", "u"],
];

const classOf = (result: string): string => (result === "-" ? "" : result);
const CELLS = new Map(
  Object.entries(SIGNS).map(([result, sign]) => [result, sign ? `<td class="${result}">${sign}</td>` : "<td></td>"]),
);

export function overview({ rules = [], repositories = [] }: Report): Part {
  const byArea = [...groupBy(rules, ({ area }) => area ?? "Other")].sort(([a], [b]) => (a < b ? -1 : 1));
  const cards = byArea.map(([area, own]) => areaCard(area, own)).filter(Boolean);
  const columns = byArea.flatMap(([, own]) => own).filter(({ results }) => results !== undefined);
  return [
    cards.length > 0 && markup`<div id="areas" role="group" aria-label="Checks by area">${cards}</div>`,
    columns.length > 0 && grid(columns, repositories),
  ];
}

function areaCard(area: string, rules: Rule[]): Part {
  const counts = COUNTS.map(([name, result]) => ({
    result,
    size: rules.reduce((sum, rule) => sum + (rule[name] ?? 0), 0),
  }));
  const total = counts.reduce((sum, { size }) => sum + size, 0);
  let start = 0;
  const bars = counts.map(({ result, size }) => {
    start += size;
    return markup`<rect class="${result}" x="${start - size}" width="${size}" height="1"/>`;
  });
  const told = counts
    .filter(({ size }) => size > 0)
    .map(({ result, size }) => `${withCommas(size)} ${RESULTS[result]}`.replaceAll(" ", "\u00a0"));
  return (
    total > 0 &&
    markup`<button type="button" data-area="${area}" data-rules="${rules.map(({ id }) => id).join(" ")}"><b>${area}</b>
<svg viewBox="0 0 ${total} 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg><span class="soft">${told.join(", ")}</span></button>`
  );
}

function grid(rules: Rule[], repositories: string[]): Markup {
  const rows = repositories.map((name, index) => {
    const results = rules.map((rule) => rule.results?.[index] ?? "-");
    return { name, results, failures: results.filter((result) => result === "f").length };
  });
  const body = rows
    .sort((a, b) => b.failures - a.failures)
    .map(({ name, results }) => {
      const cells = new Markup(results.map((result) => CELLS.get(result) ?? "<td></td>").join(""));
      return markup`<tr><th scope="row">${name}</th>${cells}</tr>\n`;
    });
  const legend = Object.entries(RESULTS).map(
    ([result, meaning]) =>
      markup`<span><b class="${classOf(result)}" title="${meaning}">${SIGNS[result as Result] || "blank"}</b> ${meaning}</span> `,
  );
  return markup`<h2>Repositories, with the most findings first</h2>
<p id="legend" class="soft">${legend}<span>Choose a cell, a row or a column to filter the list.</span></p>
<div id="scroller"><table id="grid" role="grid" aria-label="Repositories against rules">
<thead><tr><th scope="col">Repository</th>${rules.map(({ id }) => markup`<th scope="col">${id}</th>`)}</tr></thead>
<tbody>
${body}</tbody></table></div>`;
}
