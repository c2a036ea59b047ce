import { InputError } from '../core/errors.ts';
import { getExtension, type InputFile, readJson } from '../formats/file.ts';
import { parseTopologyHeader } from '../formats/json/cells-codec.ts';
import type { Recipe } from '../recipe/recipe.ts';

/** `recipe`, with the `topology`, `size` and `wrap` of the output `file` where it has none. */
export async function adoptStoredTopology(recipe: Recipe, file: InputFile): Promise<Recipe> {
  const header = parseTopologyHeader(await readRecord(file), file);
  if (!header) return recipe;
  const { output = {} } = recipe;
  const { topology = header.name, size = header.size, wrap = header.wrap } = output;
  if (output.topology || ['triangle', 'irregular', 'sphere'].includes(topology)) {
    return { ...recipe, output: { ...output, topology, size, wrap } };
  }
  throw new InputError('Its cells are the faces of a mesh, whose file `topology` must name.', {
    code: 'missing-option',
    path: file.path,
    suggestion: { option: 'topology' },
  });
}

/** The top-level record of a JSON file or of a scene. Other formats have none. */
async function readRecord(file: InputFile): Promise<unknown> {
  const extension = getExtension(file.path);
  if (extension !== '.glb') return extension === '.json' ? readJson(file) : undefined;
  const { readGltfJson } = await import('../formats/gltf/document.ts');
  const { scenes, scene = 0 } = readGltfJson(file).json;
  return scenes?.[scene]?.extras;
}
