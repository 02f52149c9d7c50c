export const STYLE = `
:root { color-scheme: light dark; --text: #1c2128; --soft: #57606a; --line: #d4d9df; --page: #f6f7f9; --card: #fff;
  --error: #b3261e; --warning: #8a5a00; --note: #1f5fae; --gap: #6b46b5; --good: #17703a; }
@media (prefers-color-scheme: dark) {
  :root { --text: #e4e8ed; --soft: #9da7b2; --line: #363d46; --page: #14171b; --card: #1d2127;
    --error: #ff8a80; --warning: #e5b54a; --note: #7db4f5; --gap: #c0a5f5; --good: #62cf88; }
}
* { box-sizing: border-box; }
[hidden] { display: none !important; }
body { margin: 0 auto; padding: 1.5rem 1rem 3rem; max-width: 62rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0; font-size: 1.6rem; }
h2 { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: baseline; margin: 0; font-size: 1.05rem; }
p { margin: .25rem 0 0; }
code, td, .subject { font-family: ui-monospace, monospace; font-size: .88em; }
.error, .findings { --tone: var(--error); } .warning { --tone: var(--warning); } .note { --tone: var(--note); }
.gap, .incomplete { --tone: var(--gap); } .clean { --tone: var(--good); }
#summary { color: var(--tone); font-weight: 600; }
.soft, th { color: var(--soft); font-weight: 400; }
h2 .soft { font-size: .9rem; }
.badge { padding: 0 .55rem; border: 1px solid; border-radius: 1rem; color: var(--tone); font-size: .78rem; }
#filters { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .5rem; align-items: center;
  margin-top: .5rem; padding: .75rem 0; background: var(--page); }
input, select { max-width: 100%; padding: .35rem .5rem; border: 1px solid var(--line); border-radius: 6px;
  background: var(--card); color: inherit; font: inherit; }
input { flex: 1 1 12rem; }
select { flex: 0 1 12rem; min-width: 0; }
section { margin-bottom: .9rem; border: 1px solid var(--line); border-left: 4px solid var(--tone, var(--line));
  border-radius: 6px; background: var(--card); }
header { margin-bottom: .5rem; }
section > header, li { margin: 0; padding: .6rem .9rem; }
ul { margin: 0; padding: 0; list-style: none; }
li { overflow: hidden; border-top: 1px solid var(--line); }
.subject { font-weight: 600; unicode-bidi: isolate; }
table { width: 100%; margin-top: .3rem; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .15rem .75rem .15rem 0; text-align: left; vertical-align: top; white-space: pre-wrap; }
th { font-size: .8rem; }
td .soft { display: block; font-family: system-ui, sans-serif; }
@media print { #filters { display: none; } li { break-inside: avoid; } }
`;

/** Without it the page shows everything, and no filters. It reads text and toggles attributes: it writes no markup. */
export const SCRIPT = `
const filters = document.getElementById("filters");
const search = filters.querySelector("input");
const selects = [...filters.querySelectorAll("select")];
const sections = [...document.querySelectorAll("section[data-group]")].map((section) => ({
  section,
  rows: [...section.querySelectorAll("li")].map((row) => ({
    row,
    facets: { ...section.dataset, ...row.dataset },
    text: (section.querySelector("h2").innerText + " " + row.innerText).toLowerCase(),
  })),
}));
function apply() {
  const words = search.value.toLowerCase().split(/\\s+/);
  let shown = 0, total = 0;
  for (const { section, rows } of sections) {
    for (const { row, facets, text } of rows) {
      row.hidden = !words.every((word) => text.includes(word)) ||
        selects.some(({ name, value }) => value !== "" && facets[name] !== value);
      shown += row.hidden ? 0 : 1;
    }
    total += rows.length;
    section.hidden = rows.every(({ row }) => row.hidden);
  }
  filters.querySelector("output").textContent = shown + " of " + total + " shown";
}
filters.addEventListener("input", apply);
filters.hidden = sections.length === 0;
apply();
`;
