// Prints the last line of .ci/run, from vitest's JSON report and the names of the steps that failed.
import { readFileSync } from "node:fs";

const [reportPath = "", ...failedSteps] = process.argv.slice(2);

/** @returns {{ passed: number, failed: number }} */
function testCounts() {
  try {
    const report = JSON.parse(readFileSync(reportPath, "utf8"));
    return { passed: report.numPassedTests, failed: report.numFailedTests };
  } catch {
    return { passed: 0, failed: 0 };
  }
}

const tests = testCounts();
const otherSteps = failedSteps.filter((name) => name !== "tests");
// A run that crashed, or ran nothing, is a failure although no test failed.
const broken = failedSteps.includes("tests") || !tests.passed;
const failed = otherSteps.length + (tests.failed || Number(broken));

if (failedSteps.length > 0) console.log(`Failed steps: ${failedSteps.join(", ")}`);
console.log(`${tests.passed} passed, ${failed} failed`);
process.exitCode = failed === 0 ? 0 : 1;
