import type { Warn } from '../core/diagnostic.ts';
import type { Files } from '../formats/file-system.ts';
import type { DerivationOptions } from '../kit/derive/derive-sockets.ts';
import type { MeshKit } from '../kit/mesh-kit.ts';
import { adjustModel } from '../model/adjust/adjust-model.ts';
import type { Model } from '../model/model.ts';
import type { Variant } from '../model/variant.ts';
import type { SocketRecipe } from '../recipe/recipe.ts';
import { loadKitSource, loadMeshSockets } from './mesh-sources.ts';

export { writeScene } from '../formats/gltf/write-scene.ts';
export type { MeshKit } from '../kit/mesh-kit.ts';
export { followPlan, type PlanningOptions } from '../kit/planning/follow-plan.ts';
export { renderScene } from '../kit/preview/render-scene.ts';
export { createScene, type Instance, type Scene } from '../kit/scene.ts';

export interface KitOptions extends DerivationOptions {
  /** Receives notes on what was derived, and on the modules that are not used. */
  readonly warn?: Warn;
}

export interface LoadedKit {
  readonly model: Model<Variant<string>>;
  /** The meshes of the model's tiles, for `createScene`. */
  readonly kit: MeshKit;
  /** The labels, symmetries and weights, as plain data. An edited copy can be loaded in turn. */
  readonly sockets: SocketRecipe;
}

/**
 * Reads a mesh kit.
 *
 * @param source The path of a directory or a glTF file, whose sockets are derived. Or a socket set
 * whose art is meshes.
 * @example
 * const { model, kit, sockets } = await loadKit('kits/town', new Disk().files);
 * const { grid } = generate(model, { size: 16, constraints: [followPlan(sockets)] });
 * const bytes = await writeScene(createScene(grid, kit));
 */
export async function loadKit(
  source: string | SocketRecipe,
  files: Files,
  { warn = () => {}, ...options }: KitOptions = {},
): Promise<LoadedKit> {
  const {
    sockets,
    allow,
    source: loaded,
  } = typeof source === 'string'
    ? await loadKitSource([files.open(source)], options, files, warn)
    : { sockets: source, allow: undefined, source: await loadMeshSockets(source, files, warn) };
  return {
    model: allow ? adjustModel(loaded.model, { allow }) : loaded.model,
    kit: loaded.kit,
    sockets,
  };
}
