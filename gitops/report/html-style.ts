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
input, select, button { max-width: 100%; padding: .35rem .5rem; border: 1px solid var(--line); border-radius: 6px;
  background: var(--card); color: inherit; font: inherit; }
input { flex: 1 1 12rem; }
select { flex: 0 1 12rem; min-width: 0; }
section { margin-bottom: .9rem; border: 1px solid var(--line); border-left: 4px solid var(--tone, var(--line));
  border-radius: 6px; background: var(--card); }
header { margin-bottom: .5rem; }
section > header, li { margin: 0; padding: .6rem .9rem; }
ul { margin: 0; padding: 0; list-style: none; }
li { overflow: hidden; border-top: 1px solid var(--line); content-visibility: auto; contain-intrinsic-size: auto 4rem; }
.subject { font-weight: 600; unicode-bidi: isolate; }
table { width: 100%; margin-top: .3rem; border-collapse: collapse; table-layout: fixed; }
th, td { padding: .15rem .75rem .15rem 0; text-align: left; vertical-align: top; white-space: pre-wrap; }
th { font-size: .8rem; }
td .soft { display: block; font-family: system-ui, sans-serif; }
button { cursor: pointer; text-align: left; }
:focus-visible { outline: 2px solid var(--note); outline-offset: -2px; }
#areas { display: grid; grid-template-columns: repeat(auto-fill, minmax(11rem, 1fr)); gap: .5rem; margin: 1rem 0; }
#areas button { display: grid; gap: .2rem; align-content: start; padding: .5rem .7rem; }
#areas .soft, #legend { font-size: .8rem; }
#areas svg { width: 100%; height: .5rem; border-radius: 3px; }
.f { --tone: var(--error); } .i { --tone: var(--warning); } .u { --tone: var(--gap); } .e { --tone: var(--note); }
.p { --tone: var(--good); }
rect { fill: var(--tone); }
#legend span { margin-right: .9rem; white-space: nowrap; }
#legend b { color: var(--tone); }
#scroller { max-height: 34rem; margin-top: .4rem; overflow: auto; border: 1px solid var(--line); border-radius: 6px;
  background: var(--card); }
#grid, #grid thead, #grid tbody { display: block; width: max-content; min-width: 100%; margin: 0; }
#grid thead { position: sticky; top: 0; z-index: 1; background: var(--card); }
#grid tr { display: flex; }
#grid tbody tr { height: 1.25rem; content-visibility: auto; }
#grid th, #grid td { flex: 0 0 1.1rem; padding: 0; overflow: hidden; font-size: .75rem; line-height: 1.1rem;
  white-space: nowrap; text-overflow: ellipsis; cursor: pointer; scroll-margin-top: 13rem; }
#grid tr > :first-child { position: sticky; left: 0; flex-basis: 10rem; padding: 0 .5rem; background: var(--card);
  color: var(--text); }
#grid thead th + th { height: 13rem; padding: .3rem 0; writing-mode: vertical-rl; rotate: 180deg; }
#grid thead th:first-child { align-content: end; }
#grid td { border: 1px solid var(--card); color: var(--tone); text-align: center; }
#grid td[class] { background: color-mix(in srgb, var(--tone) 16%, var(--card)); }
#grid td.f { background: var(--tone); color: var(--card); }
@media print {
  body { max-width: none; background: none; print-color-adjust: exact; }
  #filters > :not(#picked, output) { display: none; }
  #filters, #grid thead { position: static; }
  li, #grid tbody tr { break-inside: avoid; content-visibility: visible; }
  #scroller { max-height: none; overflow: visible; border: 0; }
  #grid, #grid thead, #grid tbody { width: auto; }
  #grid th, #grid td { flex-shrink: 1; min-width: 0; font-size: .6rem; }
  #grid thead th { line-height: 1.1; }
}
`;
