/** The labels that GitHub gives every new repository: their colors and descriptions, by name. */
const DEFAULT_LABELS = new Map([
  ["bug", ["d73a4a", "Something isn't working"]],
  ["documentation", ["0075ca", "Improvements or additions to documentation"]],
  ["duplicate", ["cfd3d7", "This issue or pull request already exists"]],
  ["enhancement", ["a2eeef", "New feature or request"]],
  ["good first issue", ["7057ff", "Good for newcomers"]],
  ["help wanted", ["008672", "Extra attention is needed"]],
  ["invalid", ["e4e669", "This doesn't seem right"]],
  ["question", ["d876e3", "Further information is requested"]],
  ["wontfix", ["ffffff", "This will not be worked on"]],
]);

/** The API's own flag, `default`, does not say whether a label has been edited. */
export function isUntouchedDefault(name: string, label: { color: string; description: string }): boolean {
  const [color, description] = DEFAULT_LABELS.get(name) ?? [];
  return label.color === color && label.description === description;
}
