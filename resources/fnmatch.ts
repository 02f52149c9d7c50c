import picomatch from "picomatch";

const OPTIONS = { dot: true, nobrace: true, noextglob: true, nonegate: true, posix: true, windows: false };

/**
 * Matches as GitHub matches refs, which is Ruby's `fnmatch` with `FNM_PATHNAME`: a star stops at a slash, and two cross
 * one only if a slash follows them. Brackets for groups mean nothing there.
 */
export function fnmatch(pattern: string, name: string): boolean {
  const glob = pattern.replace(/\*+(\/?)/g, (stars, slash: string) => (stars === "**/" ? stars : `*${slash}`));
  return pattern !== "" && picomatch.isMatch(name, glob.replace(/[()|+"]/g, "\\$&"), OPTIONS);
}
