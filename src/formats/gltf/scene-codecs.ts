import type { GLTF } from '@gltf-transform/core';
import { listCorners } from '../../grid/cell-shape.ts';
import { createVector, type Vector } from '../../grid/vector.ts';
import { locateCell } from '../../kit/cell-layout.ts';
import type { MeshKit } from '../../kit/mesh-kit.ts';
import type { Bounds } from '../../kit/mesh-module.ts';
import { checkPreviewScale, renderScene, renderTopView } from '../../kit/preview/render-scene.ts';
import { checkSceneSize, createScene, type Scene } from '../../kit/scene.ts';
import { type Transform, toMatrix } from '../../kit/transform.ts';
import { type InputFile, readJson, wrapDecodeErrors } from '../file.ts';
import type { OutputCodec, OutputDescription, SceneFormat, ValueAdapter } from '../source.ts';
import { readGltfJson } from './document.ts';
import {
  createSceneRecord,
  restoreGrid,
  type SceneRecord,
  type StoredInstance,
} from './scene-record.ts';
import { roundTransform, writeScene } from './write-scene.ts';

type StoredScene = readonly [record: SceneRecord | undefined, instances: StoredInstance[]];

/** The resolution of the view from above, in reports, animations and the playground. */
const PIXELS_PER_CELL = 32;

/** The members of a source that write its tiles as the modules of `kit`. */
export function createSceneAdapter(
  kit: MeshKit,
): Required<Pick<ValueAdapter<unknown>, 'createSceneCodec' | 'renderGrid' | 'getRenderedSize'>> {
  const pixelsPerUnit = PIXELS_PER_CELL / kit.cellWidth;
  return {
    createSceneCodec: (format, description) => createSceneCodec(kit, format, description),
    renderGrid: (grid) =>
      renderTopView(createScene(grid, kit), measureGrid(kit, grid.size), pixelsPerUnit),
    getRenderedSize(size) {
      const { min, max } = measureGrid(kit, size);
      const [width, , height] = createVector((axis) => (max[axis] - min[axis]) * pixelsPerUnit);
      return [Math.round(width), Math.round(height), 1];
    },
  };
}

/** The extent of the cells of a grid in x and z. */
function measureGrid(kit: MeshKit, size: Vector): Bounds {
  const listEnds = (length: number) =>
    [0, 1, length - 2, length - 1].filter((i) => i >= 0 && i < length);
  const centers = listEnds(size[0]).flatMap((x) =>
    listEnds(size[1]).map((y) => locateCell(kit, [x, y, 0])),
  );
  const corners = listCorners(kit.shape).flatMap(([x, z]) =>
    centers.map((center) => [center[0] + x * kit.cellWidth, 0, center[2] + z * kit.cellWidth]),
  );
  const [min, max] = [Math.min, Math.max].map((select) =>
    createVector((axis) => select(...corners.map((corner) => corner[axis]))),
  );
  return { min, max };
}

function createSceneCodec(
  kit: MeshKit,
  { id, loadImageEncoder }: SceneFormat,
  { values, topology, scale = 1 }: OutputDescription,
): OutputCodec | undefined {
  const createCodec = (
    encode: (scene: Scene, record: SceneRecord) => Promise<Uint8Array | string> | string,
    decode?: (file: InputFile) => StoredScene,
  ): OutputCodec => ({
    checkCellCount: checkSceneSize,
    async write(grid, { path }) {
      const scene = createScene(grid, kit, topology);
      return [{ path, data: await encode(scene, createSceneRecord(grid, scene, topology)) }];
    },
    ...(decode && {
      read: (file) =>
        wrapDecodeErrors(file, 'scene', () => restoreGrid(...decode(file), kit, values, topology)),
    }),
  });
  if (id === 'glb') {
    return createCodec(writeScene, decodeGlb);
  }
  if (id === 'json') return createCodec(encodeJson, decodeJson);
  if (!loadImageEncoder) return undefined;
  checkPreviewScale(scale);
  const codec = createCodec(async (scene) => (await loadImageEncoder())(renderScene(scene, scale)));
  return { ...codec, isScalable: true };
}

/** Writes one instance per line. */
function encodeJson(scene: Scene, record: SceneRecord): string {
  const lines = scene.instances.map((instance) => {
    const { name, cell, isDeformed } = instance;
    const transform = roundTransform(instance, scene.cellWidth);
    return JSON.stringify({ name, ...transform, cell, ...(isDeformed && { deformed: true }) });
  });
  const header = JSON.stringify(record).slice(0, -1);
  return `${header},"instances":[\n${lines.join(',\n')}\n]}\n`;
}

function decodeJson(file: InputFile): StoredScene {
  const root = readJson(file) as SceneRecord & { instances?: (StoredInstance & Transform)[] };
  return [root, (root.instances ?? []).map((it) => ({ ...it, matrix: toMatrix(it) }))];
}

function decodeGlb(file: InputFile): StoredScene {
  const { nodes = [], scenes = [], scene = 0 } = readGltfJson(file).json;
  const toInstance = (node: GLTF.INode): StoredInstance[] => {
    const {
      name,
      extras,
      translation = [0, 0, 0],
      rotation = [0, 0, 0, 1],
      scale = [1, 1, 1],
    } = node;
    const transform = { position: translation, rotation, scale } as unknown as Transform;
    const matrix = node.matrix?.filter((_, index) => index % 4 < 3) ?? toMatrix(transform);
    return extras?.cell ? [{ name, cell: extras.cell as Vector, matrix }] : [];
  };
  const { extras, nodes: roots = [] } = scenes[scene] ?? {};
  return [extras as SceneRecord | undefined, roots.flatMap((root) => toInstance(nodes[root]))];
}
