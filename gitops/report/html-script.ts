/** Without it the page shows everything, and no filters. It reads text and toggles attributes: it writes no markup. */
export const SCRIPT = `
const filters = document.getElementById("filters");
const search = filters.querySelector("input");
const selects = [...filters.querySelectorAll("select")];
const picked = document.getElementById("picked");
// innerText would lay out every row.
const textOf = (node) => node.data ?? [...node.childNodes].map(textOf).join(node.nodeName === "P" ? "" : " ");
const sections = [...document.querySelectorAll("section[data-group]")].map((section) => ({
  section,
  heading: textOf(section.querySelector("h2")),
  rows: [...section.querySelectorAll("li")].map((row) => ({ row })),
}));
let pick = {};

function isPicked({ rules = "", repositories = "" }) {
  const hasRule = !pick.rules || rules.split(" ").some((id) => pick.rules.includes(id));
  return hasRule && (!pick.repository || repositories.split(" ").includes(pick.repository));
}

function apply() {
  const words = search.value.toLowerCase().split(/\\s+/).filter(Boolean);
  const chosen = selects.filter(({ value }) => value !== "");
  let shown = 0, total = 0;
  for (const { section, heading, rows } of sections) {
    const before = shown;
    for (const entry of rows) {
      const { row } = entry;
      const says = (word) => (entry.text ??= (heading + " " + textOf(row)).toLowerCase()).includes(word);
      const fits = ({ name, value }) => (row.dataset[name] ?? section.dataset[name]) === value;
      const isShown = (!pick.title || isPicked(row.dataset)) && chosen.every(fits) && words.every(says);
      if (row.hidden === isShown) row.hidden = !isShown;
      if (isShown) shown++;
    }
    total += rows.length;
    section.hidden = shown === before;
  }
  filters.querySelector("output").textContent = shown + " of " + total + " shown";
}

function choose(next) {
  pick = next.title === pick.title ? {} : next;
  picked.hidden = !pick.title;
  picked.textContent = (pick.title ?? "") + " \\u00d7";
  picked.setAttribute("aria-label", "Remove the filter " + (pick.title ?? ""));
  apply();
  filters.scrollIntoView({ block: "nearest" });
}

filters.addEventListener("input", apply);
picked.addEventListener("click", () => {
  choose({});
  search.focus();
});
document.getElementById("areas")?.addEventListener("click", ({ target }) => {
  const { area, rules } = target.closest("button")?.dataset ?? {};
  if (area) choose({ title: area, rules: rules.split(" ") });
});

const grid = document.getElementById("grid");
if (grid) {
  const meanings = new Map([...document.querySelectorAll("#legend b")].map((key) => [key.className, key.title]));
  const subjectOf = ({ parentElement: row, cellIndex }) => {
    const repository = row.rowIndex > 0 ? row.cells[0].textContent : undefined;
    const rule = cellIndex > 0 ? grid.rows[0].cells[cellIndex].textContent : undefined;
    return { repository, rules: rule && [rule], title: [repository, rule].filter(Boolean).join(", ") };
  };
  const describe = (cell) => {
    const meaning = cell.nodeName === "TD" ? ": " + meanings.get(cell.className) : "";
    cell.title = subjectOf(cell).title + meaning;
  };
  // One stop for the Tab key, and the arrow keys within.
  let current = grid.rows[0].cells[0];
  current.tabIndex = 0;
  const moveTo = (cell) => {
    current.removeAttribute("tabindex");
    current = cell;
    describe(cell);
    if (cell.nodeName === "TD") cell.setAttribute("aria-label", cell.title);
    cell.tabIndex = 0;
    cell.focus();
  };
  const onCell = (act) => ({ target }) => target.closest("td, th") && act(target.closest("td, th"));
  grid.addEventListener("mouseover", onCell(describe));
  grid.addEventListener("click", onCell((cell) => {
    moveTo(cell);
    choose(subjectOf(cell));
  }));
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-15, 0], PageDown: [15, 0], Home: [0, -Infinity], End: [0, Infinity] };
  const within = (list, index) => list[Math.max(0, Math.min(list.length - 1, index))];
  grid.addEventListener("keydown", (event) => {
    const [down, right] = STEPS[event.key] ?? [];
    if (down !== undefined) moveTo(within(within(grid.rows, current.parentElement.rowIndex + down).cells, current.cellIndex + right));
    else if (event.key === "Enter" || event.key === " ") choose(subjectOf(current));
    else if (event.key === "Escape") choose({});
    else return;
    event.preventDefault();
  });
}
filters.hidden = sections.length === 0;
apply();
`;
