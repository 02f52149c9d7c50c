import picomatch from "picomatch";

/** As Ruby's `fnmatch` with `FNM_PATHNAME`, where two stars cross a slash only if one follows them. */
export function fnmatch(pattern: string, name: string): boolean {
  const glob = pattern.replace(/\*\*+(?![*/])/g, "*").replace(/[()|+"]/g, "\\$&");
  const options = { dot: true, nobrace: true, noextglob: true, nonegate: true, posix: true, windows: false };
  return glob !== "" && picomatch.isMatch(name, glob, options);
}
