import fc from "fast-check";
import { expect, test } from "vitest";
import { CharterError } from "../../api/errors";
import { redact, Secrets } from "../../api/masking";
import { path, withQuery } from "../../api/path";
import { parseBaseUrl, resolveSettings } from "../../api/settings";
import { decodeText, MASK, matchesGlob, printable } from "../../api/text";
import { parsePublicKey } from "../../resources/instance/public-key";
import { keywordsOf, parseQuery } from "../../sandbox/routes/activity/query";
import { anyText, damaged, holds, outcomeOf, saving, textOf } from "./support";

test("a file reads the same in any encoding", () =>
  holds(
    fc.property(anyText(), saving, (text, save) => {
      const json = JSON.stringify(text);
      expect(decodeText(save(json))).toBe(json);
    }),
  ));

test("a glob matches what its regular expression does", () =>
  holds(
    fc.property(textOf("aAb.**", { maxLength: 5 }), textOf("aAb.", { maxLength: 5 }), (glob, text) => {
      const pattern = new RegExp(`^${glob.replaceAll(".", "\\.").replaceAll("*", ".*")}$`, "i");
      expect(matchesGlob(glob, text)).toBe(pattern.test(text));
    }),
    2000,
  ));

test("no form of a secret is left in a text, even where two secrets overlap in it", () => {
  const secret = textOf('qZ"\\/% \né', { minLength: 4 }).filter((text) => text.trim() !== "");
  const form = fc.constantFrom<(text: string) => string>(
    (text) => text,
    (text) => text.toUpperCase(),
    (text) => JSON.stringify(text).slice(1, -1),
    encodeURIComponent,
    printable,
  );
  holds(
    fc.property(secret, form, (text, write) => {
      expect(redact(`<${write(text)}>`, [text])).toBe(`<${MASK}>`);
    }),
  );
  holds(
    fc.property(secret, secret, secret, (start, shared, end) => {
      const middle = shared.repeat(2);
      const [text, secrets] = [`<${start}${middle}${end}>`, [start + middle, middle + end]];
      expect([redact(text, secrets), new Secrets().add(secrets).mask(text)]).toEqual([`<${MASK}>`, `<${MASK}>`]);
    }),
  );
});

test("any text stays one segment of a path, and one value of a query", () =>
  holds(
    fc.property(fc.oneof(anyText(), textOf("./\\%2e?#")), (text) => {
      const { value } = outcomeOf(() => path`/orgs/${text}/hooks`, CharterError);
      expect(value === undefined).toBe(["", ".", ".."].includes(text));
      if (value === undefined) return;
      const url = withQuery(`http://127.0.0.1${value}`, { q: text });
      expect(url.pathname.split("/").map(decodeURIComponent)).toEqual(["", "orgs", text, "hooks"]);
      expect([...url.searchParams]).toEqual([["q", text]]);
    }),
  ));

test("a base URL has one form, and a path added to it stays on its host", () => {
  const parts = textOf(["a", ".", "/", "\\", "@", ":", "8", "?", "#", "%", " "]);
  holds(
    fc.property(fc.constantFrom("http://", "HTTPS://", "ftp://", ""), parts, (scheme, rest) => {
      const base = parseBaseUrl(scheme + rest);
      if (base === undefined) return;
      expect(parseBaseUrl(`${base}/`)).toBe(base);
      const url = new URL(`${base}/orgs`);
      expect(url).toMatchObject({ origin: new URL(scheme + rest).origin, username: "", search: "", hash: "" });
      expect(url.protocol).toMatch(/^https?:$/);
    }),
    2000,
  );
});

test("a setting with any text is usable, or refused by its name alone", () => {
  const names = ["BASE_URL", "ORG", "MAX_WAIT", "TIMEOUT", "WRITES_PER_MINUTE", "ADOPT", "DIALECT"];
  holds(
    fc.property(
      fc.constantFrom(...names),
      fc.oneof(anyText(), textOf("019-+.ex "), fc.nat().map(String)),
      (name, text) => {
        const resolve = (given: string) =>
          outcomeOf(() => resolveSettings({ env: { [`CHARTER_${name}`]: given } }), CharterError);
        const { value, error } = resolve(text);
        expect(resolve(`\ufeff${text}\r\n`)).toEqual({ ...(value ? { value } : { error }) });
        expect(error?.message).toBe(error && resolve("?").error!.message);
        if (!value) return;
        expect(value.maxWait).toBeGreaterThanOrEqual(0);
        // A timer that is set for longer fires at once.
        expect(value.timeout * 1000).toBeLessThan(2 ** 31);
        expect(value.timeout).toBeGreaterThan(0);
      },
    ),
    2000,
  );
});

function keyLine(point: Uint8Array) {
  const parts = [Buffer.from("ssh-ed25519"), point].flatMap((part) => [Buffer.from([0, 0, 0, part.length]), part]);
  return `ssh-ed25519 ${Buffer.concat(parts).toString("base64")}`;
}

test("a public key is the same however it was saved, and none when it is cut short", () => {
  const key = fc.uint8Array({ minLength: 32, maxLength: 32 }).map(keyLine);
  holds(
    fc.property(key, fc.string(), saving, fc.nat(78), (bare, comment, save, length) => {
      const line = `${bare} ${comment.trim()}`.trim();
      expect(parsePublicKey(save(`${line}\r\n`).toString())).toMatchObject({ bare, line });
      expect(parsePublicKey(bare.slice(0, length))).toBeUndefined();
    }),
  );
});

test("a damaged public key is none, or one that reads back as itself", () =>
  holds(
    fc.property(damaged(`${keyLine(new Uint8Array(32))} deploy`), (text) => {
      const key = parsePublicKey(text);
      if (key) expect(parsePublicKey(key.line)).toEqual(key);
    }),
  ));

test("the sandbox reads a search's qualifiers, phrases and alternatives as they were written", () => {
  const clause = fc.record({
    qualifier: fc.constantFrom(undefined, "repo", "is"),
    value: textOf("ab :/-", { minLength: 1 }),
    negated: fc.boolean(),
  });
  holds(
    fc.property(fc.array(fc.array(clause, { minLength: 1, maxLength: 2 }), { minLength: 1, maxLength: 2 }), (query) => {
      const words = query.map((clauses) =>
        clauses.map(({ qualifier, value, negated }) =>
          qualifier ? `${negated ? "-" : ""}${qualifier}:"${value}"` : `${negated ? "NOT " : ""}"${value}"`,
        ),
      );
      const parsed = parseQuery(words.map((clauses) => clauses.join(" ")).join(" OR "));
      expect(parsed).toEqual(query);
      expect(keywordsOf(parsed)).toHaveLength(query.flat().filter(({ qualifier }) => !qualifier).length);
    }),
  );
});
