import type { CellShape } from '../../grid/cell-shape.ts';
import { type SocketTile, sockets } from '../../model/author/sockets.ts';
import { generate } from '../../solver/generate.ts';
import { listSockets, type Socket } from './socket-classes.ts';
import { isFillTile, type KitTile } from './terrains.ts';

/** The side of the probe, in cells, and the work that it may take. */
const [PROBE_SIDE, PROBE_BUDGET] = [9, 2_000_000];

/**
 * The tiles that start a surface which the kit can neither fill nor enclose, such as a ramp without
 * a plateau. They would appear only as cliffs at the border, or as ridges across the whole output.
 */
export function findUnfinishedTiles(
  entries: ReadonlyMap<KitTile, Omit<SocketTile, 'art'>>,
  shape: CellShape,
): KitTile[] {
  const tiles = [...entries.keys()];
  const fillTiles = tiles.filter(isFillTile);
  const fillSockets = new Set(fillTiles.flatMap(listSockets));
  const allSockets = tiles.flatMap(listSockets);
  const suspects = tiles.filter((tile) => {
    const others = listSockets(tile).filter((socket) => !fillSockets.has(socket));
    const isUnique = (socket: Socket) =>
      allSockets.indexOf(socket) === allSockets.lastIndexOf(socket);
    // A shore between two terrains is useful even if it can only run straight.
    const isShore = listSockets(tile).length - others.length > 1;
    // A hump in a road has a cross section that only its copies continue.
    const connectors = others.filter(({ kind }) => kind === 'connector');
    if (connectors.length > 1 && connectors.some(isUnique)) return true;
    return (
      !isShore &&
      others.some(({ kind }) => kind === 'boundary') &&
      others.some((socket) => socket.kind !== 'boundary' || isUnique(socket))
    );
  });
  if (fillTiles.length === 0 || suspects.length === 0 || shape.name === 'triangle') return [];
  const model = sockets({
    cell: shape.name,
    tiles: Object.fromEntries(
      [...entries].map(([{ module }, entry]) => [module.name, { ...entry, art: undefined }]),
    ),
    borders: { sides: fillTiles.map(({ module }) => module.name) },
  });
  return suspects.filter(({ module }) => {
    const value = model.palette.values.find(({ name }) => name === module.name);
    const pins = value ? [{ at: [PROBE_SIDE >> 1, PROBE_SIDE >> 1] as const, value }] : [];
    return generate(model, { size: PROBE_SIDE, pins, budget: PROBE_BUDGET }).state !== 'solved';
  });
}
