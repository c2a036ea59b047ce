import { InputError } from '../../core/errors.ts';
import { transformOffset } from '../../grid/symmetry.ts';
import { createVector, ORIGIN, UNIT, type Vector } from '../../grid/vector.ts';
import type { Attributes, Chunk } from './chunks.ts';

/** A signed axis permutation followed by a translation, in file coordinates, where y is north. */
export interface Pose {
  readonly axes: Vector;
  readonly signs: Vector;
  readonly translation: Vector;
}

interface Instance {
  readonly modelIndex: number;
  readonly pose: Pose;
}

/** The union of the fields of transform, group and shape nodes. */
interface SceneNode {
  readonly isHidden: boolean;
  readonly childIds: readonly number[];
  readonly layerId?: number;
  readonly pose?: Pose;
  readonly modelIndex?: number;
}

const IDENTITY_POSE: Pose = { axes: [0, 1, 2], signs: UNIT, translation: ORIGIN };
const ROOT_NODE_ID = 0;

/** The visible model instances in the first animation frame, in depth-first order. */
export function readScene(chunks: readonly Chunk[]): Instance[] {
  const { nodes, hiddenLayerIds } = readSceneGraph(chunks);
  // Without a scene graph, the models after the first are animation frames.
  if (nodes.size === 0) return [{ modelIndex: 0, pose: IDENTITY_POSE }];

  const instances: Instance[] = [];
  const stack = [{ nodeId: ROOT_NODE_ID, parentPose: IDENTITY_POSE }];
  for (let entry = stack.pop(); entry; entry = stack.pop()) {
    const { nodeId, parentPose } = entry;
    const node = nodes.get(nodeId);
    if (!node) throw createSceneError(`node ${nodeId} is missing or has more than one parent`);
    // Only shape nodes may be shared. Deleting the others on their first visit detects cycles.
    if (node.modelIndex === undefined) nodes.delete(nodeId);
    if (node.isHidden || hiddenLayerIds.has(node.layerId)) continue;
    const pose = node.pose ? composePoses(parentPose, node.pose) : parentPose;
    if (node.modelIndex !== undefined) instances.push({ modelIndex: node.modelIndex, pose });
    for (const childId of node.childIds.toReversed()) {
      stack.push({ nodeId: childId, parentPose: pose });
    }
  }
  return instances;
}

function readSceneGraph(chunks: readonly Chunk[]) {
  const nodes = new Map<number, SceneNode>();
  const hiddenLayerIds = new Set<number | undefined>();
  for (const { id: type, reader } of chunks) {
    if (!['nTRN', 'nGRP', 'nSHP', 'LAYR'].includes(type)) continue;
    const id = reader.readInt32();
    const isHidden = reader.readAttributes()._hidden === '1';
    if (type === 'LAYR' && isHidden) hiddenLayerIds.add(id);
    if (type === 'nGRP') {
      nodes.set(id, { isHidden, childIds: reader.readList(() => reader.readInt32()) });
    }
    if (type === 'nSHP') {
      const frames = reader.readList(() => ({
        modelIndex: reader.readInt32(),
        attributes: reader.readAttributes(),
      }));
      nodes.set(id, { isHidden, childIds: [], modelIndex: findFirstFrame(frames)?.modelIndex });
    }
    if (type === 'nTRN') {
      const [childId, , layerId] = [reader.readInt32(), reader.readInt32(), reader.readInt32()];
      const frames = reader.readList(() => ({ attributes: reader.readAttributes() }));
      const pose = parsePose(findFirstFrame(frames)?.attributes ?? {});
      nodes.set(id, { isHidden, childIds: [childId], layerId, pose });
    }
  }
  return { nodes, hiddenLayerIds };
}

/** Keyframes store their frame number in `_f`, and may be listed in any order. */
function findFirstFrame<T extends { attributes: Attributes }>(frames: T[]): T | undefined {
  return frames.sort((a, b) => Number(a.attributes._f ?? 0) - Number(b.attributes._f ?? 0))[0];
}

export function applyPose(point: Vector, pose: Pose): Vector {
  const rotated = transformOffset(point, pose);
  return createVector((axis) => rotated[axis] + pose.translation[axis]);
}

/** The pose that applies `child` and then `parent`. */
function composePoses(parent: Pose, child: Pose): Pose {
  return {
    axes: createVector((axis) => child.axes[parent.axes[axis]]),
    signs: transformOffset(child.signs, parent),
    translation: applyPose(child.translation, parent),
  };
}

/**
 * `_r` packs a rotation matrix: bits 0-1 and 2-3 are the nonzero columns of the first two rows, and
 * bits 4-6 are the signs of the three rows.
 */
function parsePose({ _r: rotationText = '4', _t: translationText = '0 0 0' }: Attributes): Pose {
  const bits = Number(rotationText);
  const [firstAxis, secondAxis] = [bits & 3, (bits >> 2) & 3];
  if (firstAxis === secondAxis || firstAxis > 2 || secondAxis > 2) {
    throw createSceneError(`_r must encode a rotation; found "${rotationText}"`);
  }
  const components = translationText.trim().split(/\s+/).map(Number);
  const translation = createVector((axis) => components[axis]);
  if (!translation.every(Number.isInteger)) {
    throw createSceneError(`_t must be three integers; found "${translationText}"`);
  }
  return {
    axes: [firstAxis, secondAxis, 3 - firstAxis - secondAxis],
    signs: createVector((axis) => (bits & (16 << axis) ? -1 : 1)),
    translation,
  };
}

function createSceneError(detail: string): InputError {
  return new InputError(`Invalid scene graph: ${detail}. Export the file again.`, {
    code: 'malformed-file',
  });
}
