import { existsSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { RULES } from "../../gitops/plan/rules";
import { fieldChange, FORMATS, type Report, type Rule } from "../../gitops/report";
import { furnish, runAudit } from "../policy/support";
import { temporaryFolder } from "../support/command";
import { Random } from "../support/random";
import { openSandbox } from "../support/sandbox";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

const HOSTILE = [
  "</script><script>document.title = 'taken'</script>",
  `"><img src="pixel.png" onerror="document.title = 'taken'">`,
  "' autofocus onfocus='alert(1)",
  "</title></style></option></select><!-- <plaintext>",
  '<a href="javascript:alert(1)">&lt;b&gt; ${1} $& {{1}}</a>',
  "W".repeat(150),
];

function reportWith(texts: string[]): Report {
  return {
    command: "plan",
    targets: texts,
    clean: "No changes",
    sides: [texts[0]!, texts[1]!],
    checked: 1,
    findings: texts.map((text) => ({
      rule: { ...RULES.update, id: text, title: text, description: text, severity: text, fix: `\`${text}\`` },
      subject: { label: text, kind: text, name: text, stack: text },
      message: text,
      changes: [{ ...fieldChange(text, text, [text], false), note: text }],
    })),
    notChecked: texts.map((text) => ({ subject: { label: text }, fields: [text], reason: text })),
    notes: [...texts, "a\u202eb\u0000"],
  };
}

/** An audit of 1,000 repositories against 40 rules, in which the first names are hostile. */
function largeAudit(): Report {
  const texts = HOSTILE;
  const random = new Random("grid");
  const name = (noun: string, index: number) => texts[index]?.replaceAll(" ", "") ?? `${noun}-${index}`;
  const repositories = Array.from({ length: 1000 }, (_, index) => name("service", index));
  const rules = Array.from({ length: 40 }, (_, index): Rule => {
    const results = repositories.map(() => (random.chance(0.1) ? random.pick([..."ffffue-"]) : "p")).join("");
    const size = (letter: string) => results.split(letter).length - 1;
    const tally = { passed: size("p"), failed: size("f"), excepted: size("e"), unchecked: size("u") };
    const [id, area] = [name("some-long-rule", index), texts[index % 8] ?? `Area ${index % 8}`];
    return { ...RULES.update, id, title: id, severity: "high", fix: "Fix it.", area, results, ...tally };
  });
  const findings = rules.flatMap((rule) =>
    repositories.flatMap((repository, index) =>
      rule.results![index] === "f" ? { rule, subject: { label: `Branch in ${repository}`, repository } } : [],
    ),
  );
  const provenance = { generatedAt: texts[0]!, server: texts[1]!, toolVersion: texts[2]!, policy: texts[3] };
  return { ...reportWith(["acme"]), command: "audit", findings, notChecked: [], rules, repositories, provenance };
}

// `.ci/run` installs Chromium and sets the variable, so that there these tests cannot be skipped.
describe.skipIf(!executablePath && !process.env.REQUIRE_CHROMIUM)("the HTML report, if chromium is on the PATH", () => {
  let browser: Browser;
  beforeAll(async () => {
    if (!executablePath) throw new Error("chromium is not on the PATH.");
    browser = await chromium.launch({ executablePath, args: ["--host-resolver-rules=MAP * ~NOTFOUND"] });
  }, 120_000);
  afterAll(() => browser?.close());

  async function open(html: string, { javaScriptEnabled = true } = {}) {
    const file = join(temporaryFolder(), "report.html");
    writeFileSync(file, html);
    const page = await browser.newPage({ javaScriptEnabled, viewport: { width: 400, height: 800 } });
    onTestFinished(() => page.close());
    const incidents: string[] = [];
    page.on("request", (request) => request.isNavigationRequest() || incidents.push(request.url()));
    page.on("console", (message) => incidents.push(message.text()));
    page.on("pageerror", (error) => incidents.push(error.message));
    page.on("dialog", (dialog) => (incidents.push(dialog.message()), dialog.dismiss()));
    await page.goto(pathToFileURL(file).href);
    const elements = () =>
      page.$$eval("*", (all) => all.map((each) => [each.tagName, ...each.getAttributeNames()].join()));
    return { page, incidents, elements, shown: () => page.locator(".subject:visible").allTextContents() };
  }

  test("hostile text stays text wherever it stands", async () => {
    const { page, incidents, elements, shown } = await open(FORMATS.html(reportWith(HOSTILE)));
    const harmless = await open(FORMATS.html(reportWith(HOSTILE.map((_, index) => `text ${index}`))));
    expect(await elements()).toEqual(await harmless.elements());
    expect(await page.title()).toBe(`Plan of ${HOSTILE.join(", ")}`);
    expect(await page.locator("li").last().textContent()).toBe("a\\u202eb\\u0000");
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(400);
    for (const text of HOSTILE) {
      await page.getByLabel("Kind").selectOption(text);
      expect(await shown()).toEqual([text]);
    }
    expect(incidents).toEqual([]);
  });

  test("the overview of 1,000 repositories filters the list, by mouse and by keyboard, and prints whole", async () => {
    const report = largeAudit();
    const { page, incidents } = await open(FORMATS.html(report));
    const listed = () =>
      page.$$eval("section:not([hidden]) li:not([hidden]) .subject", (all) => all.map((each) => each.textContent));
    const labels = (keep: (finding: Report["findings"][number]) => boolean) =>
      report.findings.filter(keep).map(({ subject }) => subject.label);
    const header = (selector: string) => page.$eval(selector, (cell) => cell.textContent);
    expect(await page.$$eval("#grid td", (all) => all.length)).toBe(40_000);
    expect(await page.$$eval("img, a, plaintext, [autofocus], script", (all) => all.length)).toBe(1);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(400);

    const area = await header("#areas button:last-child b");
    await page.click("#areas button:last-child");
    expect(await listed()).toEqual(labels(({ rule }) => rule.area === area));

    // The grid is the next stop after the areas.
    for (const key of ["Tab", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    const worst = await header("#grid tbody th");
    expect(await listed()).toEqual(labels(({ subject }) => subject.repository === worst));
    for (const key of ["ArrowUp", "End", "Enter"]) await page.keyboard.press(key);
    const last = await header("#grid thead th:last-child");
    expect(await listed()).toEqual(labels(({ rule }) => rule.id === last));
    for (const key of ["Escape", "Tab"]) await page.keyboard.press(key);
    expect([await page.evaluate("document.activeElement.type"), await listed()]).toEqual([
      "search",
      labels(() => true),
    ]);

    await page.click("#grid tbody td.f");
    expect(await listed()).toEqual([`Branch in ${worst}`]);
    await page.emulateMedia({ media: "print" });
    expect(await page.$eval("#scroller", (box) => box.scrollHeight - box.clientHeight)).toBe(0);
    expect(incidents).toEqual([]);
  }, 120_000);

  test("a script that got in would not run", async () => {
    const { page } = await open(FORMATS.html(reportWith(["a", "b"])).replace("<main>", `<main>${HOSTILE[0]}`));
    expect(await page.title()).toBe("Plan of a, b");
  });

  test("a reviewer can filter an audit, and without scripts sees all of it", async () => {
    const sandbox = await openSandbox();
    await furnish(sandbox, "careless");
    sandbox.faults.add({ kind: "status", status: 403, path: "/orgs/acme/hooks" });
    const { stdout } = await runAudit(sandbox, ["--format", "html"]);
    const { page, shown, incidents } = await open(stdout);
    const all = await shown();

    await page.getByLabel("Kind").selectOption("OrgSecret");
    expect(await shown()).toEqual(['OrgSecret "DEPLOY_KEY"', 'OrgSecret "DEPLOY_KEY"']);
    await page.getByLabel("Severity").selectOption("low");
    expect(await page.locator("section[data-group]:visible h2").allTextContents()).toEqual([
      expect.stringContaining("secret-too-old"),
    ]);
    expect(await page.locator("output").textContent()).toBe(`1 of ${all.length} shown`);

    for (const label of ["Kind", "Severity"]) await page.getByLabel(label).selectOption("");
    await page.getByLabel("Search").fill("DOCS configuration");
    expect(await shown()).toEqual(['Repository "docs"']);
    await page.getByLabel("Search").fill("");
    await page.getByLabel("Section").selectOption("Not checked");
    expect(await shown()).toEqual(["OrgWebhook: webhook-without-tls, webhook-without-secret"]);
    expect(incidents).toEqual([]);

    expect(await (await open(stdout, { javaScriptEnabled: false })).shown()).toEqual(all);
  });
});
