import { listSides } from '../grid/cell-shape.ts';
import type { DerivedSockets } from '../kit/derive/derivation.ts';
import { getSetShape } from '../model/author/sockets.ts';

/** The lines of a table with the labels, the symmetry and the weight of each module of a kit. */
export function formatSocketTable(set: Omit<DerivedSockets, 'cellSize'>): string[] {
  const shape = getSetShape(set);
  // Clockwise from north, which is easier to compare with a model than the order of directions.
  const getBearing = (direction: number) => (15 - shape.angles[direction]) % 12;
  const lateralSides = [...shape.sides.keys()]
    .sort((a, b) => getBearing(a) - getBearing(b))
    .map((direction) => shape.sides[direction]);
  const verticalSides = listSides(shape, set.height ? 3 : 2).slice(lateralSides.length);
  const rows = [
    ['Module', ...lateralSides, ...verticalSides, 'symmetry', 'weight'],
    ...Object.entries(set.tiles).map(([name, tile]) => [
      name,
      ...lateralSides.map((side) => String(tile[side] ?? tile.sides)),
      ...verticalSides.map((side) => String(tile[side] ?? '')),
      Array.isArray(tile.symmetry) ? `[${tile.symmetry.join(', ')}]` : String(tile.symmetry),
      String(tile.weight),
    ]),
  ];
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((text, column) => text.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
