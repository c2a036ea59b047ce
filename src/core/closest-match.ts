const MAX_EDIT_DISTANCE = 2;

/**
 * The entry of `choices` of which `word` is most likely a misspelling, or `undefined` if none is
 * close. Comparison ignores case, `word` itself is never returned, and the earliest wins a tie.
 */
export function findClosestMatch(word: string, choices: Iterable<string>): string | undefined {
  let bestChoice: string | undefined;
  let bestDistance = MAX_EDIT_DISTANCE + 1;
  for (const choice of choices) {
    if (choice === word || Math.abs(choice.length - word.length) >= bestDistance) continue;
    const distance = computeEditDistance(word.toLowerCase(), choice.toLowerCase());
    // The limit scales with length, because any two short words are within 2 edits.
    if (distance < bestDistance && 2 * distance < Math.max(word.length, choice.length)) {
      [bestChoice, bestDistance] = [choice, distance];
    }
  }
  return bestChoice;
}

/** The optimal string alignment distance: insertions, deletions, substitutions and transpositions. */
function computeEditDistance(a: string, b: string): number {
  const table = [Array.from({ length: b.length + 1 }, (_, column) => column)];
  for (let row = 1; row <= a.length; row++) {
    table[row] = [row];
    for (let column = 1; column <= b.length; column++) {
      const isTransposition =
        row > 1 && a[row - 1] === b[column - 2] && a[row - 2] === b[column - 1];
      table[row][column] = Math.min(
        table[row - 1][column] + 1,
        table[row][column - 1] + 1,
        table[row - 1][column - 1] + (a[row - 1] === b[column - 1] ? 0 : 1),
        isTransposition ? table[row - 2][column - 2] + 1 : Infinity,
      );
    }
  }
  return table[a.length][b.length];
}
