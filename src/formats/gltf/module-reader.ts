import type { Material, Node } from '@gltf-transform/core';
import type { Warn } from '../../core/diagnostic.ts';
import { InputError } from '../../core/errors.ts';
import { formatQuotedList } from '../../core/quoted-list.ts';
import {
  type Bounds,
  getBounds,
  getHorizontalExtent,
  type MeshMaterial,
  type MeshModule,
  type MeshPrimitive,
} from '../../kit/mesh-module.ts';
import { convertDecodeError, getBaseName, type InputFile, removeExtension } from '../file.ts';
import type { Files } from '../file-system.ts';
import { readGltfDocument } from './document.ts';
import { listRootNodes, listSubtrees, readNodeGeometry } from './geometry.ts';
import { MaterialReader } from './materials.ts';
import { parseMeshPath } from './mesh-path.ts';
import { SCENE_FORMAT } from './scene-record.ts';

/** The children of a group are separate modules if their extents are at least this similar. */
const MIN_SIBLING_RATIO = 0.7;
const MAX_LISTED_NODES = 12;

/** A file or a node, as a module, and the same for each child that has geometry. */
interface ModuleTree {
  readonly module: MeshModule;
  readonly hasOwnMesh: boolean;
  /** Whether it is a file that this program wrote. */
  readonly isOutput?: boolean;
  readonly children: readonly ModuleTree[];
}

/** Reads modules from glTF files. Each file is parsed once, and each image is decoded once. */
export class ModuleReader {
  readonly #files: Files;
  readonly #materialReader: MaterialReader;
  readonly #treesByPath = new Map<string, Promise<ModuleTree>>();

  constructor(files: Files, warn: Warn) {
    this.#files = files;
    this.#materialReader = new MaterialReader(warn);
  }

  /** The module at `path`: a whole file, or with `#` and a name, a node and its descendants. */
  async readModule(path: string): Promise<MeshModule> {
    const { file = path, node } = parseMeshPath(path) ?? {};
    const tree = await this.#readTree(file);
    if (node === undefined) return tree.module;
    const listModules = ({ children }: ModuleTree): MeshModule[] =>
      children.flatMap((child) => [child.module, ...listModules(child)]);
    const modules = listModules(tree);
    const module = modules.find(({ name }) => name === node);
    if (module) return module;
    const names = modules.slice(0, MAX_LISTED_NODES).map(({ name }) => name);
    throw new InputError(
      `No node with a mesh is named "${node}". The nodes include ${formatQuotedList(names)}.`,
      { code: 'unknown-value', path: file },
    );
  }

  /**
   * The modules of a kit. A file is one module, unless it is the only file or its nodes are laid
   * out side by side. An earlier output among the files has no modules.
   */
  async readKit(paths: readonly string[]): Promise<MeshModule[]> {
    const modules: MeshModule[] = [];
    for (const path of paths) {
      modules.push(
        ...(parseMeshPath(path)?.node === undefined
          ? splitTree(await this.#readTree(path), paths.length === 1)
          : [await this.readModule(path)]),
      );
    }
    return modules;
  }

  #readTree(path: string): Promise<ModuleTree> {
    const file = this.#files.open(path);
    return this.#treesByPath.getOrInsertComputed(file.path, () =>
      this.#parseTree(file).catch((cause) => {
        throw convertDecodeError(file, 'glTF', cause);
      }),
    );
  }

  async #parseTree(file: InputFile): Promise<ModuleTree> {
    const document = await readGltfDocument(file);
    const materials = new Map<Material, MeshMaterial>();
    for (const material of document.getRoot().listMaterials()) {
      materials.set(material, await this.#materialReader.readMaterial(material, file));
    }
    const geometry = readNodeGeometry(document, materials);
    const listPrimitives = (nodes: readonly Node[]): MeshPrimitive[] =>
      listSubtrees(nodes).flatMap((node) => geometry.get(node) ?? []);
    const nameCounts = new Map<string, number>();
    const createTrees = (nodes: readonly Node[]): ModuleTree[] =>
      nodes.flatMap((node) => {
        const primitives = listPrimitives([node]);
        if (primitives.length === 0) return [];
        const stem = String(node.getName() || node.getMesh()?.getName() || 'node');
        const count = (nameCounts.get(stem) ?? 0) + 1;
        nameCounts.set(stem, count);
        const name = count > 1 ? `${stem}~${count}` : stem;
        const pivot = node.getWorldTranslation();
        return {
          module: { name, path: `${file.path}#${name}`, primitives, pivot },
          hasOwnMesh: Boolean(geometry.get(node)?.length),
          children: createTrees(node.listChildren()),
        };
      });
    const roots = listRootNodes(document);
    const name = removeExtension(getBaseName(file.path));
    return {
      module: { name, path: file.path, primitives: listPrimitives(roots), pivot: [0, 0, 0] },
      hasOwnMesh: false,
      isOutput: document.getRoot().getDefaultScene()?.getExtras().format === SCENE_FORMAT,
      children: createTrees(roots),
    };
  }
}

/** @param isKit Whether `tree` is known to hold several modules, even if they overlap. */
function splitTree(tree: ModuleTree, isKit: boolean): MeshModule[] {
  const { module, hasOwnMesh, isOutput, children } = tree;
  if (isOutput) return [];
  if (hasOwnMesh || children.length === 0) return [module];
  if (children.length === 1) {
    const modules = splitTree(children[0], isKit);
    return modules.length > 1 ? modules : [module];
  }
  const isGroup =
    isKit || isSideBySide(children.map((child) => getBounds(child.module.primitives)));
  return isGroup ? children.flatMap((child) => splitTree(child, false)) : [module];
}

/** Whether the largest of `boxes` lies beside a box of a similar width and depth. */
function isSideBySide(boxes: readonly Bounds[]): boolean {
  const largest = boxes.reduce((a, b) => (getHorizontalExtent(b) > getHorizontalExtent(a) ? b : a));
  const minExtent = MIN_SIBLING_RATIO * getHorizontalExtent(largest);
  const getOverlap = ({ min, max }: Bounds, axis: number) =>
    Math.min(max[axis], largest.max[axis]) - Math.max(min[axis], largest.min[axis]);
  return boxes.some(
    (box) =>
      [0, 2].every((axis) => box.max[axis] - box.min[axis] >= minExtent) &&
      [0, 2].some((axis) => getOverlap(box, axis) < minExtent / 2),
  );
}
