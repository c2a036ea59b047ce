import { getMedianSample, type ProfileMatcher } from './profile-matching.ts';
import type { SampledModule } from './sampled-modules.ts';
import type { Profile, SideProfiles } from './side-profile.ts';

/** A set of sides that look alike. */
export interface Socket {
  /**
   * `plain` is one surface, such as grass. `connector` is symmetric, like a road or a river, and
   * `boundary` is not, like a shore.
   */
  readonly kind: 'plain' | 'connector' | 'boundary';
  /** The first member. */
  readonly profile: Profile;
}

export interface Face {
  readonly socket: Socket;
  /** Whether a boundary runs opposite to the profile of its socket. */
  readonly isReversed: boolean;
}

export interface ClassifiedModule extends Omit<SampledModule, 'faces'> {
  readonly faces: readonly (readonly Face[])[];
}

/** The fraction of a unique side that may differ from the socket which it is taken for. */
const MAX_ORPHAN_MISMATCH = 0.5;

/** The distinct sockets of a module. */
export function listSockets({ faces }: ClassifiedModule): Socket[] {
  return [...new Set(faces.flat().map(({ socket }) => socket))];
}

/** Groups the sides of all modules into sockets. */
export function classifySides(
  modules: readonly SampledModule[],
  matcher: ProfileMatcher,
): ClassifiedModule[] {
  const classifySection = createClassifier(matcher);
  const sections = modules.map(({ faces }) =>
    faces.flat().map(({ section }) => classifySection(section).socket),
  );
  // A wall or a bridge passes through some module and continues in another. A lamp post does not.
  const structuralSockets = new Set(
    [...new Set(sections.flat())].filter((socket) => {
      const counts = sections.map((sockets) => sockets.filter((other) => other === socket).length);
      return counts.filter(Boolean).length > 1 && Math.max(...counts) > 1;
    }),
  );
  const classify = createClassifier(matcher);
  const selectProfile = ({ ground, section }: SideProfiles) =>
    structuralSockets.has(classifySection(section).socket) ? section : ground;
  const classified = modules.map((module) => ({
    ...module,
    faces: module.faces.map((faces) => faces.map((face) => classify(selectProfile(face)))),
  }));
  const allFaces = classified.flatMap(({ faces }) => faces.flat());
  const groups = [...Map.groupBy(allFaces, ({ socket }) => socket)];
  const common = groups.flatMap(([socket, faces]) => (faces.length > 1 ? socket : []));
  // A side that is like no other has a rock or a doorstep on it, or else is useless.
  const adoptOrphan = (face: Face): Face => {
    const { kind, profile } = face.socket;
    if (kind === 'plain' || common.includes(face.socket)) return face;
    // A symmetric feature is the end of a path, which must not run into a lawn.
    const candidates = common.filter((socket) => kind === 'boundary' || socket.kind === kind);
    return findNearestFace(profile, candidates, matcher) ?? face;
  };
  return findWideConnectors(classified.map((module) => mapFaces(module, adoptOrphan)));
}

export function mapFaces(
  module: ClassifiedModule,
  mapFace: (face: Face) => Face,
): ClassifiedModule {
  return { ...module, faces: module.faces.map((faces) => faces.map(mapFace)) };
}

/**
 * A road that is as wide as its cell looks plain. It is told from a terrain by a straight module,
 * which has it on two opposite sides, and a more frequent plain socket on the others.
 */
function findWideConnectors(modules: ClassifiedModule[]): ClassifiedModule[] {
  const allSockets = modules.flatMap(listSockets);
  const countModules = (socket: Socket) => allSockets.filter((other) => other === socket).length;
  const connectors = new Map<Socket, Socket>();
  for (const module of modules) {
    const sockets = listSockets(module).sort((a, b) => countModules(a) - countModules(b));
    if (sockets.length !== 2 || sockets.some(({ kind }) => kind !== 'plain')) continue;
    const [rare] = sockets;
    const directions = module.faces.flatMap((faces, direction) =>
      faces[0].socket === rare ? direction : [],
    );
    // Opposite directions differ in their lowest bit.
    const isStraight = directions.length === 2 && (directions[0] ^ 1) === directions[1];
    const pieceCount = modules.filter((other) =>
      sockets.every((it) => listSockets(other).includes(it)),
    ).length;
    if (isStraight && pieceCount > 1) connectors.set(rare, { ...rare, kind: 'connector' });
  }
  return modules.map((module) =>
    mapFaces(module, (face) => ({ ...face, socket: connectors.get(face.socket) ?? face.socket })),
  );
}

function findNearestFace(profile: Profile, sockets: readonly Socket[], matcher: ProfileMatcher) {
  let [nearest, minCount]: [Face | undefined, number] = [
    undefined,
    MAX_ORPHAN_MISMATCH * profile.length,
  ];
  for (const socket of sockets) {
    for (const isReversed of socket.kind === 'boundary' ? [false, true] : [false]) {
      const count = matcher.countMismatches(
        isReversed ? profile.toReversed() : profile,
        socket.profile,
      );
      if (count < minCount) [nearest, minCount] = [{ socket, isReversed }, count];
    }
  }
  return nearest;
}

/** The result assigns a profile to the first socket that it matches, or to a new one. */
function createClassifier(matcher: ProfileMatcher): (profile: Profile) => Face {
  const sockets: Socket[] = [];
  const cache = new Map<Profile, Face>();
  const classify = (sampled: Profile): Face => {
    const isPlain = matcher.isPlain(sampled);
    const profile = isPlain ? Array(sampled.length).fill(getMedianSample(sampled)) : sampled;
    const reversed = profile.toReversed();
    for (const socket of sockets) {
      if (isPlain !== (socket.kind === 'plain')) continue;
      if (matcher.isMatch(profile, socket.profile)) return { socket, isReversed: false };
      if (matcher.isMatch(reversed, socket.profile)) {
        return { socket, isReversed: socket.kind === 'boundary' };
      }
    }
    const kind = isPlain ? 'plain' : matcher.isMatch(profile, reversed) ? 'connector' : 'boundary';
    sockets.push({ kind, profile });
    return { socket: sockets[sockets.length - 1], isReversed: false };
  };
  return (profile) => cache.getOrInsertComputed(profile, classify);
}
