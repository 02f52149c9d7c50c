import { z } from "zod";

const MAX_KEYWORD_CHARACTERS = 256;
const MAX_OPERATORS = 5;
/** Qualifiers have no limit of their own, but a URL has. */
const MAX_CHARACTERS = 8000;

const isOperator = (word: string): boolean => /^(AND|OR|NOT)$/.test(word);
/** `std::sort` and `https://…` are keywords. */
const isQualifier = (word: string): boolean => /^-?[a-z][\w.-]*:(?!:|\/\/)./is.test(word);

/** A phrase in quotes is one word, also after a qualifier. */
function wordsOf(query: string): string[] {
  return query.match(/(?:"[^"]*"|[^\s()])+/g) ?? [];
}

function keywordsOf(query: string): string {
  return wordsOf(query)
    .filter((word) => !isOperator(word) && !isQualifier(word))
    .map((word) => word.replaceAll('"', ""))
    .join(" ");
}

export const searchQuery = z
  .string()
  .regex(/\S/, { error: "must not be empty", abort: true })
  .max(MAX_CHARACTERS, { error: "must be at most 8,000 characters long", abort: true })
  .refine(
    (query) => Array.from(keywordsOf(query)).length <= MAX_KEYWORD_CHARACTERS,
    `must have at most ${MAX_KEYWORD_CHARACTERS} characters besides qualifiers and operators`,
  )
  .refine(
    (query) => wordsOf(query).filter(isOperator).length <= MAX_OPERATORS,
    `must have at most ${MAX_OPERATORS} of AND, OR and NOT`,
  );

/** The documents require a keyword unless there is `filename:`, yet their examples search one owner by type of file. */
function needsKeyword(query: string): boolean {
  const words = wordsOf(query);
  const wanted = words.filter((word, index) => isQualifier(word) && words[index - 1] !== "NOT");
  const has = (qualifier: RegExp): boolean => wanted.some((word) => qualifier.test(word));
  return !has(/^filename:/i) && !(has(/^(repo|org|user):/i) && has(/^(extension|language):/i));
}

export const codeQuery = searchQuery.refine(
  (query) => keywordsOf(query) !== "" || !needsKeyword(query),
  "must have a keyword, or filename:, or extension: or language: together with org:, user: or repo:. " +
    "Put a keyword that holds a colon in quotes",
);
