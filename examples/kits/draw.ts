// Models the two mesh kits. A cell is 1 wide, and its ground is at y = 0.
import { mkdirSync, writeFileSync } from 'node:fs';
import { CELL_SHAPES } from '../../src/grid/cell-shape.ts';
import { addGround, type Ground, type GroundStyle, WATER_LEVEL } from './ground.ts';
import { MeshBuilder } from './mesh-builder.ts';
import * as props from './props.ts';

type Draw = (mesh: MeshBuilder) => void;
/** A prop, its x and z, and optionally its rotation in degrees and its scale. */
type Prop = readonly [draw: Draw, x: number, z: number, degrees?: number, scale?: number];
type Module = Ground & { readonly props?: readonly Prop[]; readonly length?: number };

const {
  addPine,
  addRock,
  addTree,
  BRICK,
  CREAM,
  OCHRE,
  ROSE,
  SKY,
  SLATE,
  TEAL,
  TERRACOTTA,
  WHITE,
} = props;

const createHouse =
  (width: number, storeyCount: number, depth: number, wallColor: string, roofColor: string): Draw =>
  (mesh) =>
    props.addHouse(mesh, [width, storeyCount, depth], wallColor, roofColor);
const createTower =
  (sideCount: number, height: number, color: string): Draw =>
  (mesh) =>
    props.addTower(mesh, sideCount, height, color);
const setAfloat =
  (draw: Draw): Draw =>
  (mesh) =>
    draw(mesh.createFrame([0, WATER_LEVEL, 0]));
const addAutumnTree: Draw = (mesh) => addTree(mesh, '#e0a03c');
const cottage = createHouse(0.4, 1, 0.3, CREAM, TERRACOTTA);

const TOWN: Record<string, Module> = {
  grass: {},
  park: {
    props: [
      [addTree, -0.2, -0.18, 0, 1.4],
      [addAutumnTree, 0.22, 0, 20, 1.2],
      [addTree, -0.1, 0.25],
    ],
  },
  cottage: {
    props: [
      [createHouse(0.56, 1, 0.42, CREAM, TERRACOTTA), 0, 0.14],
      [addTree, 0.25, -0.28, 0, 1.35],
    ],
  },
  house: { props: [[createHouse(0.7, 2, 0.56, OCHRE, BRICK), 0, 0.08]] },
  villa: {
    props: [
      [createHouse(0.56, 2, 0.44, WHITE, SLATE), -0.1, 0.14],
      [addPine, 0.3, -0.26, 0, 1.2],
    ],
  },
  terrace: {
    props: [
      [createHouse(0.38, 3, 0.52, ROSE, TERRACOTTA), -0.2, 0.1],
      [createHouse(0.38, 2, 0.52, SKY, TERRACOTTA), 0.2, 0.1],
    ],
  },
  church: {
    length: 2,
    props: [
      [createHouse(1, 2, 0.56, WHITE, TEAL), -0.22, 0],
      [createTower(4, 0.8, TEAL), 0.46, 0, 0, 1.5],
    ],
  },
  'road-straight': { road: [1, 3] },
  'road-corner': { road: [2, 3] },
  'road-fork': { road: [1, 2, 3] },
  'road-crossing': { road: [0, 1, 2, 3] },
  'road-end': { road: [2] },
  water: { seaCorners: [0, 1, 2, 3] },
  'shore-bay': { seaCorners: [0] },
  'shore-straight': { seaCorners: [0, 1] },
  'shore-cape': { seaCorners: [0, 1, 2] },
};

const SEA = [0, 1, 2, 3, 4, 5];
const COUNTRY: Record<string, Module> = {
  grass: {},
  forest: {
    props: [
      [addTree, -0.2, -0.15],
      [addTree, 0.18, -0.2, 30, 0.85],
      [addAutumnTree, 0.2, 0.17],
      [addTree, -0.12, 0.22, 10, 1.1],
    ],
  },
  pines: {
    props: [
      [addPine, 0, -0.27],
      [addPine, -0.25, -0.02, 20, 1.2],
      [addPine, 0.24, -0.04, 0, 0.9],
      [addPine, 0, 0.24, 40, 1.1],
    ],
  },
  mountain: {
    props: [
      [props.addMountain, -0.03, -0.02],
      [props.addMountain, 0.2, 0.15, 20, 0.5],
      [addPine, -0.2, 0.32, 0, 0.6],
    ],
  },
  field: { props: [[(mesh) => props.addField(mesh, '#ecc552'), 0, 0]] },
  village: {
    props: [
      [cottage, -0.17, -0.14, 20, 0.85],
      [createHouse(0.36, 2, 0.3, OCHRE, BRICK), 0.2, 0.05, -60, 0.8],
      [cottage, -0.12, 0.26, 170, 0.7],
    ],
  },
  windmill: {
    props: [
      [props.addWindmill, 0, -0.08],
      [addRock, 0.26, 0.2],
      [addTree, -0.27, 0.18, 0, 0.7],
      [addTree, 0.28, -0.14, 0, 0.6],
      [addRock, -0.1, 0.33, 0, 0.6],
    ],
  },
  'road-straight': { road: [2, 5] },
  'road-bend': { road: [2, 4] },
  'road-fork': { road: [0, 2, 4] },
  'road-branch': { road: [2, 5, 0] },
  'road-end': { road: [5], props: [[createTower(8, 0.5, SLATE), -0.05, 0]] },
  'river-straight': { river: [2, 5] },
  'river-bend': { river: [2, 4] },
  'river-fork': { river: [0, 2, 4] },
  'river-spring': {
    river: [5],
    props: [
      [addRock, -0.24, 0.03, 0, 1.6],
      [addRock, -0.14, -0.2],
      [addPine, -0.1, 0.28],
    ],
  },
  'river-bridge': { river: [0, 3], road: [2, 5], props: [[props.addBridge, 0, 0, 0, 1.15]] },
  'river-mouth': { river: [2], seaCorners: [5, 0] },
  water: { seaCorners: SEA },
  'water-boat': {
    seaCorners: SEA,
    props: [
      [setAfloat(props.addBoat), 0, 0],
      [setAfloat(addRock), 0.2, 0.28, 0, 0.7],
    ],
  },
  'shore-bay': { seaCorners: [0] },
  'shore-cove': { seaCorners: [0, 1] },
  'shore-straight': { seaCorners: [0, 1, 2] },
  'shore-cape': { seaCorners: [0, 1, 2, 3] },
};

async function writeKit(name: string, style: GroundStyle, modules: Record<string, Module>) {
  const directory = new URL(`${name}/`, import.meta.url);
  mkdirSync(directory, { recursive: true });
  for (const [moduleName, module] of Object.entries(modules)) {
    const { length = 1 } = module;
    const mesh = new MeshBuilder();
    for (let cell = 0; cell < length; cell++) {
      addGround(mesh.createFrame([cell - (length - 1) / 2, 0, 0]), style, module);
    }
    for (const [draw, x, z, degrees, scale] of module.props ?? []) {
      draw(mesh.createFrame([x, 0, z], degrees, scale));
    }
    writeFileSync(new URL(`${moduleName}.glb`, directory), await mesh.encode(moduleName));
  }
}

await writeKit(
  'town',
  {
    shape: CELL_SHAPES.square,
    roadBands: [
      [0.23, '#8d8a92'],
      [0.33, '#ddd5c4'],
    ],
  },
  TOWN,
);
await writeKit('country', { shape: CELL_SHAPES.hex, roadBands: [[0.085, '#d2ab72']] }, COUNTRY);
