/** Formats the distinct `names` for a message, as `"a", "b c" and 3 more`. */
export function formatQuotedList(names: readonly string[], maxCount = Infinity): string {
  const distinctNames = [...new Set(names)];
  const listed = distinctNames.slice(0, maxCount).map((name) => JSON.stringify(name));
  const omittedCount = distinctNames.length - listed.length;
  return listed.join(', ') + (omittedCount > 0 ? ` and ${omittedCount} more` : '');
}
