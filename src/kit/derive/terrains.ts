import { getBounds } from '../mesh-module.ts';
import { getDotProduct } from '../transform.ts';
import { DEFAULT_COLOR_TOLERANCE, getColorDistance, HEIGHT_TOLERANCE } from './profile-matching.ts';
import {
  type ClassifiedModule,
  type Face,
  listSockets,
  mapFaces,
  type Socket,
} from './socket-classes.ts';

/** A module whose sockets are final. */
export interface KitTile extends ClassifiedModule {
  /** The surfaces that it shows at its plain sides, before any were joined. */
  readonly terrains: readonly Socket[];
}

/** The relief, in cell widths, up to which an irregular side can stand in for a plain one. */
const MAX_RELIEF = 3 * HEIGHT_TOLERANCE;
/** A road with two curbs or a river with two banks has no more changes of color than this. */
const MAX_FEATURE_EDGE_COUNT = 4;
/** Of the angle between two colors that are shades of one hue. */
const MIN_SHADE_COSINE = 0.975;

/** Whether every side of `tile` is the same plain socket, so that it can fill a region. */
export function isFillTile(tile: ClassifiedModule): boolean {
  const sockets = listSockets(tile);
  return sockets.length === 1 && sockets[0].kind === 'plain';
}

/** The plain socket of `sockets` that the most sides of `modules` have. */
function findCommonestPlain(modules: readonly ClassifiedModule[], sockets: Iterable<Socket>) {
  const faces = modules.flatMap((module) => module.faces.flat());
  const countSides = (socket: Socket) => faces.filter((face) => face.socket === socket).length;
  return [...sockets]
    .filter(({ kind }) => kind === 'plain')
    .sort((a, b) => countSides(b) - countSides(a))
    .at(0);
}

/** The connected components of the graph in which each of `groups` is a clique. */
function findComponents(groups: readonly (readonly Socket[])[]): Set<Socket>[] {
  let components: Set<Socket>[] = [];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const touched = components.filter((component) => group.some((item) => component.has(item)));
    components = components.filter((component) => !touched.includes(component));
    components.push(new Set([...touched.flatMap((component) => [...component]), ...group]));
  }
  return components;
}

/**
 * Lets surfaces meet directly if the kit has no transition between them, such as grass and
 * pavement. Without that, an output could use only one of them. Grass and water stay apart if
 * there is a shore.
 *
 * @returns The tiles, and the plain socket that the others were joined to.
 */
export function joinTerrains(modules: readonly ClassifiedModule[]): {
  tiles: KitTile[];
  background: Socket | undefined;
} {
  const allSockets = modules.map(listSockets);
  const fillSockets = modules.filter(isFillTile).flatMap(listSockets);
  const background =
    findCommonestPlain(modules, new Set(fillSockets)) ??
    findCommonestPlain(modules, new Set(allSockets.flat()));
  const joined = new Set<Socket | undefined>();
  if (background) {
    // A shore can also be a chain of modules, of which none has both surfaces as whole sides.
    const surfaces = allSockets.map((sockets) => sockets.filter((s) => s.kind !== 'connector'));
    // One module that merely stands on two surfaces is not a way to draw a border between them.
    const transitions = surfaces.flatMap((sockets) =>
      sockets.some(({ kind }) => kind === 'boundary') ||
      surfaces.filter((others) => sockets.every((socket) => others.includes(socket))).length > 1
        ? [sockets]
        : sockets.map((socket) => [socket]),
    );
    for (const component of findComponents(transitions)) {
      if (component.has(background)) continue;
      // A slope meets the background at its foot, and not at its top.
      const level = component.values().filter((socket) => isLevel(socket, background));
      joined.add(findCommonestPlain(modules, level) ?? findCommonestPlain(modules, component));
    }
    // Such modules have a ragged edge, which nothing else continues.
    for (const component of findComponents(allSockets)) {
      const sockets = [...component];
      const isRagged =
        sockets.every((socket) => socket.kind !== 'plain' && isLevel(socket, background)) &&
        sockets.some((socket) => socket.kind === 'boundary' || isMottled(socket));
      if (isRagged) for (const socket of sockets) joined.add(socket);
    }
  }
  const joinFace = (face: Face): Face =>
    background && joined.has(face.socket) ? { socket: background, isReversed: false } : face;
  const tiles = modules.map((module, index) => ({
    ...mapFaces(module, joinFace),
    terrains: allSockets[index].filter((socket) => fillSockets.includes(socket)),
  }));
  return { tiles, background };
}

/**
 * The tiles that no chain of sockets joins to the largest group, such as a scaffold among lawns and
 * roads. An output that had one would consist of nothing else.
 */
export function findIsolatedTiles(tiles: readonly KitTile[]): KitTile[] {
  const components = findComponents(tiles.map(listSockets));
  const groups = Map.groupBy(tiles, ({ faces }) =>
    components.find((component) => component.has(faces[0][0].socket)),
  );
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .slice(1)
    .flat();
}

function isMottled({ profile }: Socket): boolean {
  const changes = profile.filter(
    (sample, index) =>
      index > 0 && getColorDistance(sample, profile[index - 1]) > DEFAULT_COLOR_TOLERANCE,
  );
  return changes.length > MAX_FEATURE_EDGE_COUNT;
}

/**
 * The bare slabs in a darker shade of the main surface that nothing else in the kit matches. Kits
 * have them to stack under their tiles, and among those they would look like holes.
 */
export function findFillers(
  modules: readonly ClassifiedModule[],
  width: number,
): ClassifiedModule[] {
  const sockets = modules.flatMap(listSockets);
  const main = findCommonestPlain(modules, new Set(sockets))?.profile[0].color;
  if (!main || !sockets.some(({ kind }) => kind === 'boundary')) return [];
  return modules.filter(isFillTile).filter((tile) => {
    const [socket] = listSockets(tile);
    const { color, height } = socket.profile[0];
    const [product, length, mainLength] = [
      [color, main],
      [color, color],
      [main, main],
    ].map(([a, b]) => getDotProduct(a, b));
    return (
      sockets.indexOf(socket) === sockets.lastIndexOf(socket) &&
      getBounds(tile.module.primitives).max[1] / width - height <= HEIGHT_TOLERANCE &&
      length < mainLength &&
      product >= MIN_SHADE_COSINE * Math.sqrt(length * mainLength)
    );
  });
}

function isLevel({ profile }: Socket, background: Socket): boolean {
  return profile.every(
    ({ height }) => Math.abs(height - background.profile[0].height) <= MAX_RELIEF,
  );
}
