/** The first of `name`, `name#2`, `name#3` and so on for which `isUsed` returns false. */
export function createUniqueName(
  name: string,
  isUsed: (candidate: string) => boolean,
  separator = '#',
): string {
  let candidate = name;
  for (let suffix = 2; isUsed(candidate); suffix++) candidate = `${name}${separator}${suffix}`;
  return candidate;
}
