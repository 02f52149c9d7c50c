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

export const isPlace = ({ qualifier = "" }: Clause): boolean => ["repo", "org", "user"].includes(qualifier);

export interface Candidate {
  texts: Record<string, string>;
  /** The values that each qualifier matches. */
  facets: Record<string, string[]>;
}

export function matches(query: Query, { texts, facets }: Candidate): boolean {
  return query.some((clauses) => {
    const searched = textsIn(clauses, texts);
    const holds = ({ qualifier, value, negated }: Clause): boolean => {
      if (qualifier === undefined) return searched.some((text) => text.toLowerCase().includes(value)) !== negated;
      const values = Object.hasOwn(facets, qualifier) ? facets[qualifier] : [];
      return qualifier === "in" || values?.some((each) => each.toLowerCase() === value) !== negated;
    };
    // Several repositories or owners widen a search, where every other qualifier narrows it.
    const places = clauses.filter((clause) => isPlace(clause) && !clause.negated);
    return (places.length === 0 || places.some(holds)) && clauses.every((each) => places.includes(each) || holds(each));
  });
}

function textsIn(clauses: Clause[], texts: Candidate["texts"]): string[] {
  const only = clauses.find(({ qualifier }) => qualifier === "in")?.value.replace("file", "content");
  return Object.entries(texts).flatMap(([name, text]) => ((only?.split(",").includes(name) ?? true) ? text : []));
}
