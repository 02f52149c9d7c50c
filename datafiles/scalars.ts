// What the text of a scalar means, given what its place takes.
import { didYouMean } from "../api/suggest";
import { takesEntryName, takesId, takesMap, type Form } from "./forms";

export const NULL = /^(null|Null|NULL|~)$/;
const DECIMAL = /^[+-]?\d{1,15}(\.\d{1,15})?$/;

/** `undefined` if it fits none of the form's types. */
export function readScalar(form: Form, text: string, isQuoted: boolean): string | number | boolean | undefined {
  const choice = form.choices?.find((each) => String(each) === text);
  if (choice !== undefined) return choice as string | number;
  if (form.text) {
    // Where text is allowed too, only what reads back the same is taken for something else.
    if (isQuoted) return text;
    if (form.boolean && /^(true|false)$/.test(text)) return text === "true";
    if (form.referent) return text;
    return form.number && DECIMAL.test(text) && String(Number(text)) === text ? Number(text) : text;
  }
  if (form.boolean && /^(true|yes|on|false|no|off)$/i.test(text)) return /^(true|yes|on)$/i.test(text);
  if (isQuoted && takesEntryName(form)) return undefined;
  return form.number && DECIMAL.test(text) ? Number(text) : undefined;
}

/** Such as `must be true or false.` `given` is used for a guess, and is not quoted. */
export function expectation(form: Form, given = ""): string {
  const choices = (form.choices ?? []).map(String);
  const sorts = [
    ...choices,
    form.text && (takesId(form) ? "a name" : "text"),
    form.number && (takesId(form) ? "{ id: 123 }" : "a number in plain digits"),
    form.boolean && "true or false",
    form.list && "a list, such as [a, b]",
    takesMap(form) && "a map of `key: value` lines",
  ].filter((sort) => typeof sort === "string");
  const guess = given.length < 100 && given !== "" ? didYouMean(given, choices, 3) : undefined;
  return [`must be ${new Intl.ListFormat("en", { type: "disjunction" }).format(sorts)}.`, guess].join(" ").trim();
}
