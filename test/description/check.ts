// Holds the exchanges that the last `npm test` recorded against the published description of both editions.
import { descriptions } from "./description";
import { exceptions } from "./exceptions";
import { queryDepartures } from "./graphql";
import { type Recording, recordings } from "./recordings";
import { Validator } from "./validator";

const validators = descriptions().map((description) => new Validator(description));

function departuresOf(recording: Recording) {
  const { method, route, path, edition, sent } = recording;
  if (path === "/graphql") return queryDepartures(recording);
  if (route === undefined) return sent && edition === "all" ? [`any ${method} ${path}: is no route`] : [];
  if (validators.every(({ description }) => !description.operation(method, route))) {
    return [`any ${method} ${route}: is not described`];
  }
  return validators
    .filter(
      ({ description }) => edition === "all" || description.edition === (edition === "subdomain" ? "cloud" : edition),
    )
    .flatMap((validator) =>
      (validator.departures(recording) ?? [])
        .filter((text) => !/must match "(then|else)" schema$/.test(text))
        .map((text) => `${validator.description.edition} ${method} ${route}: ${text}`),
    );
}

const departures = new Set<string>();
const operations = new Set<string>();
let count = 0;
for (const recording of recordings()) {
  count++;
  if (recording.route) operations.add(`${recording.method} ${recording.route}`);
  for (const departure of departuresOf(recording)) departures.add(departure);
}

const problems = [
  ...(count === 0 ? ["Nothing is recorded. Run `npm test` first."] : []),
  ...[...departures].filter((departure) => !exceptions.some(({ match }) => match.test(departure))).sort(),
  ...exceptions
    .filter(({ match }) => ![...departures].some((departure) => match.test(departure)))
    .map(({ match }) => `The exception ${match} matches nothing. Remove it, or run all the tests first.`),
];
for (const problem of problems) console.log(problem);
console.log(
  `${count} exchanges of ${operations.size} operations: ${problems.length} problems, ${exceptions.length} exceptions.`,
);
process.exitCode = problems.length > 0 ? 1 : 0;
