/** Formats that their issuers use for nothing else. */
const TOKEN_FORMATS = [
  /\bgh[pousr]_\w{20,}|\bgithub_pat_\w{20,}/,
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}\b/,
  /\bxox[a-z]-[\w-]{10,}/,
  /\b(?:glpat|pul|sk|pypi)-[\w-]{20,}/,
  /\b(?:[sr]k_(?:live|test)|npm|hf|whsec|dop_v1)_[A-Za-z0-9]{16,}/,
  /\bAIza[\w-]{30,}|\bSG\.[\w-]{16,}\.[\w-]{16,}|\bhvs\.[\w-]{20,}/,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\./,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY/,
  /\b(?:Bearer|Basic) (?=[A-Za-z]{0,64}[\d+=_])[\w+/=.-]{12,}/,
];

const SECRET_WORDS = "password|passwd|passphrase|pwd|secret|token|credentials?|(?:api|access|account|private)_?key";
const SECRET_NAME = new RegExp(`(?:${SECRET_WORDS}|(?:^|_)(?:key|pass|pat|auth|dsn))(?:_?\\d+)?$`, "i");
const ASSIGNMENT = new RegExp(`(?:${SECRET_WORDS})["']? ?[=:] ?["']?[^\\s"'$<{]{4,}`, "i");
const URL_PASSWORD = /:\/\/[^\s/:@]{0,256}:[^\s/@]{1,256}@/;
const SECRET_PARAMETER = /key|token|secret|pass|auth|^sig|^code$/i;
const HARMLESS = /^(?:true|false|yes|no|on|off|none|\d{1,3})$/i;

/**
 * Why a text looks like a credential, in words that do not quote it, or undefined. `name` is the name that it is stored
 * under. A heuristic, with both false positives and false negatives.
 */
export function credentialSign(text: string, name = ""): string | undefined {
  const sure = embeddedSign(text);
  if (sure) return sure;
  if (ASSIGNMENT.test(text)) return "it assigns a password, token or key";
  if (SECRET_NAME.test(name) && !/public/i.test(name) && !HARMLESS.test(text)) return "its name says so";
  return /^[\w+/=-]{24,}$/.test(text.trim()) && isRandom(text) ? "it is a long random string" : undefined;
}

/** Uses only the reliable signs. Meant for names, which often look random but are seldom secret. */
export function holdsCredential(text: string): boolean {
  return embeddedSign(text) !== undefined;
}

function embeddedSign(text: string): string | undefined {
  if (TOKEN_FORMATS.some((format) => format.test(text))) return "it has the form of a token or private key";
  if (URL_PASSWORD.test(text)) return "it holds a URL with a password";
  return text.match(/\bhttps?:\/\/[^\s"'<>]+/gi)?.some(holdsToken) ? "it holds a URL with a token" : undefined;
}

function holdsToken(text: string): boolean {
  if (!URL.canParse(text)) return false;
  const { username, hostname, pathname, searchParams, hash } = new URL(text);
  const parts = [...hostname.split("."), ...pathname.split("/"), ...searchParams.values(), hash];
  return (
    username !== "" ||
    [...searchParams].some(([key, value]) => value !== "" && SECRET_PARAMETER.test(key)) ||
    parts.some((part) => isRandom(part) || /[\da-f]{24}/i.test(part.replaceAll("-", "")))
  );
}

/**
 * Words have long runs of one character class, and random text does not. Hex is left out: on its own it is mostly a
 * commit or a digest.
 */
function isRandom(text: string): boolean {
  if (text.length < 16 || /^[\da-f-]+$/i.test(text.trim())) return false;
  const characters = text.replace(/[^A-Za-z\d]/g, "");
  const runs = characters.match(/[A-Z][a-z]{3,}|[a-z]+|[A-Z]+|\d+/g) ?? [];
  return runs.length >= 7 && characters.length / runs.length < 2.8;
}
