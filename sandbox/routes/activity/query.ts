import { invalid } from "../../kit";

const OPERATORS = ["AND", "OR", "NOT"];

export interface Clause {
  /** Left out for a keyword. */
  qualifier?: string;
  /** In lower case. */
  value: string;
  negated: boolean;
}

/** Alternatives, of which one must hold in full. Parentheses are not understood. */
export type Query = Clause[][];

export function parseQuery(q: string): Query {
  const words = [...q.matchAll(/(?:(-?)([a-z]+):(?![\s:]|\/\/))?(?:"([^"]*)"|(\S+))/g)];
  const query: Query = [[]];
  let previous = "";
  for (const [word, minus, qualifier, phrase, plain = ""] of words) {
    const clause = { qualifier, value: (phrase ?? plain).toLowerCase(), negated: minus === "-" || previous === "NOT" };
    if (word === "OR") query.push([]);
    else if (!OPERATORS.includes(word)) query.at(-1)?.push(clause);
    previous = word;
  }
  if (query.flat().length === 0) throw invalid("q", "The search is empty.", "missing");
  if (words.filter(([word]) => OPERATORS.includes(word)).length > 5) {
    throw invalid("q", "More than five AND / OR / NOT operators were used.");
  }
  if (Array.from(keywordsOf(query).join(" ")).length > 256) {
    throw invalid("q", "The search is longer than 256 characters.");
  }
  return query;
}

export function keywordsOf(query: Query): string[] {
  return query.flat().flatMap(({ qualifier, value }) => (qualifier === undefined && value !== "" ? value : []));
}

/** Whether the query asks for one of these qualifiers, as opposed to ruling it out. */
export function asksFor(query: Query, ...qualifiers: string[]): boolean {
  return query.flat().some(({ qualifier = "", negated }) => !negated && qualifiers.includes(qualifier));
}

export const isPlace = ({ qualifier = "" }: Clause): boolean => ["repo", "org", "user"].includes(qualifier);

export interface Candidate {
  texts: Record<string, string>;
  /** The values that each qualifier matches. */
  facets: Record<string, string[]>;
  /** Texts that are searched only where `in:` names them. */
  optionalTexts?: Record<string, string>;
  /** What qualifiers compare with a range. */
  numbers?: Record<string, number>;
}

export function matches(query: Query, { texts, optionalTexts, facets, numbers = {} }: Candidate): boolean {
  return query.some((clauses) => {
    const searched = textsIn(clauses, texts, optionalTexts);
    const holds = ({ qualifier, value, negated }: Clause): boolean => {
      if (qualifier === undefined) return searched.some((text) => text.toLowerCase().includes(value)) !== negated;
      if (Object.hasOwn(numbers, qualifier)) return isInRange(numbers[qualifier] ?? NaN, value) !== negated;
      const values = Object.hasOwn(facets, qualifier) ? facets[qualifier] : [];
      return qualifier === "in" || values?.some((each) => each.toLowerCase() === value) !== negated;
    };
    // Several repositories or owners widen a search, where every other qualifier narrows it.
    const places = clauses.filter((clause) => isPlace(clause) && !clause.negated);
    return (places.length === 0 || places.some(holds)) && clauses.every((each) => places.includes(each) || holds(each));
  });
}

/** `range` is such as `5`, `>5`, `<=5`, `5..9` or `5..*`. */
function isInRange(number: number, range: string): boolean {
  const [, sign, bound] = /^([<>]=?)(\d+)$/.exec(range) ?? [];
  if (sign && number === Number(bound)) return sign.endsWith("=");
  if (sign) return sign.startsWith(">") === number > Number(bound);
  const [least, most = least] = range.split("..");
  return (least === "*" || number >= Number(least)) && (most === "*" || number <= Number(most));
}

function textsIn(clauses: Clause[], texts: Candidate["texts"], optional: Candidate["optionalTexts"]): string[] {
  const named = clauses.flatMap(({ qualifier, value }) =>
    qualifier === "in" ? value.replace("file", "content").split(",") : [],
  );
  if (named.length === 0) return Object.values(texts);
  return Object.entries({ ...texts, ...optional }).flatMap(([name, text]) => (named.includes(name) ? text : []));
}
