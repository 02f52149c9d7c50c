// Prints the last line of .ci/run, from a folder of vitest's JSON reports and the names of the steps that failed.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const [folder = "", ...failedSteps] = process.argv.slice(2);

const suites = (existsSync(folder) ? readdirSync(folder) : []).map((file) => {
  const report = JSON.parse(readFileSync(join(folder, file), "utf8"));
  return { step: basename(file, ".json"), passed: report.numPassedTests, failed: report.numFailedTests };
});

const passed = suites.reduce((sum, suite) => sum + suite.passed, 0);
// A step that is no suite, or a suite that crashed, is a failure although no test failed. So is running nothing.
const broken = failedSteps.filter((step) => !suites.some((suite) => suite.step === step && suite.failed > 0));
const failed = suites.reduce((sum, suite) => sum + suite.failed, broken.length) || Number(passed === 0);

if (failedSteps.length > 0) console.log(`Failed steps: ${failedSteps.join(", ")}`);
console.log(`${passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
