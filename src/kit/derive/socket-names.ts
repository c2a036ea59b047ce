import { listSockets, type Socket } from './socket-classes.ts';
import { isFillTile, type KitTile } from './terrains.ts';

/** The lower-case words of a name such as `hex_roadCorner-02`, apart from single letters. */
function listWords(name: string): string[] {
  const words = name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ').match(/\p{L}{2,}/gu) ?? [];
  return [...new Set(words.map((word) => word.toLowerCase()))];
}

/**
 * Names each socket and terrain after the word that best distinguishes the modules that have it,
 * such as `road`. A plain one is named after the modules that it surrounds, the barest first.
 */
export function nameSockets(tiles: readonly KitTile[]): Map<Socket, string> {
  const wordLists = tiles.map(({ module }) => listWords(module.name));
  const countUses = (lists: readonly string[][], word: string) =>
    lists.filter((words) => words.includes(word)).length;
  const names = new Map<Socket, string>();
  const usedNames = new Set<string>();
  for (const socket of new Set(tiles.flatMap((tile) => [...listSockets(tile), ...tile.terrains]))) {
    const fillTiles = tiles.filter((tile) => isFillTile(tile) && tile.terrains[0] === socket);
    const owners =
      fillTiles.length > 0 ? fillTiles : tiles.filter((t) => listSockets(t).includes(socket));
    const ownerWords = owners.map(({ module }) => listWords(module.name));
    const [barest] = fillTiles.toSorted((a, b) => countTriangles(a) - countTriangles(b));
    const getScore = (word: string) =>
      countUses(ownerWords, word) / (owners.length + countUses(wordLists, word));
    const [stem = socket.kind] = (barest ? listWords(barest.module.name) : ownerWords.flat())
      .filter((word) => countUses(wordLists, word) < tiles.length)
      .sort((a, b) => getScore(b) - getScore(a));
    let name = stem;
    for (let suffix = 2; usedNames.has(name); suffix++) name = `${stem}${suffix}`;
    usedNames.add(name);
    names.set(socket, name);
  }
  return names;
}

export function countTriangles({ module }: KitTile): number {
  return module.primitives.reduce((sum, { indices }) => sum + indices.length / 3, 0);
}
