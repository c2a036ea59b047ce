import type { Warn } from '../core/diagnostic.ts';
import type { InputFile } from '../formats/file.ts';
import { isImageFile } from '../formats/image-formats.ts';
import { isArtFile } from '../formats/registry.ts';
import { inferModuleSizes } from '../formats/tile-set/module-sizes.ts';
import { createEdgeMatchedSource, readTileFiles } from '../formats/tile-set/tile-directory.ts';
import type { Learning } from '../recipe/recipe.ts';

const EDGE_OPTIONS = ['match', 'symmetry', 'neighbors', 'edgeTolerance'] as const;
const STACKING_OPTIONS = ['ground', 'groundTiles', 'empty', 'borders'] as const;

/**
 * Reads `inputs` as tiles that are matched by their edges, if `match` says so or if they are
 * directories that cannot be the layers of a volume. Otherwise returns `undefined`.
 *
 * @param isQuadMesh Whether the cells are those of a mesh, which takes only tiles, in all orientations.
 */
export async function loadTileDirectories(
  inputs: readonly InputFile[],
  learning: Learning,
  warn: Warn,
  isQuadMesh = false,
) {
  const isRequested = learning.match === 'edges' || (isQuadMesh && !learning.match);
  const files = inputs.flatMap((input) => input.entries()?.filter(isArtFile) ?? []);
  const isCandidate = !learning.match && files.length > 1 && inputs.every((it) => it.entries());
  if (learning.tile !== undefined || !(isRequested || isCandidate)) return undefined;

  const artByName = await readTileFiles(inputs, warn);
  if (!isRequested) {
    const hasVolumes = files.filter((file) => !isImageFile(file)).length > 1;
    // Separate directories can be volumes of different sizes.
    const hasModules = inputs.length === 1 && inferModuleSizes(artByName, () => {}).size > 0;
    if (!hasVolumes && !hasModules) return undefined;
    warn({
      code: 'inferred-tile-set',
      message: `Its ${artByName.size} files are tiles, which are adjacent where their edges match.`,
      path: inputs[0].path,
    });
  }
  const defaults = isQuadMesh && !learning.symmetry ? ({ symmetry: 'all' } as const) : undefined;
  if (defaults) {
    warn({
      code: 'inferred-symmetry',
      message:
        'The cells of `topology` have no common north, so the tiles are rotated and mirrored.',
      suggestion: { option: 'symmetry', value: 'rotate' },
    });
  }
  const { source, inferred } = createEdgeMatchedSource(
    artByName,
    { ...learning, ...defaults },
    warn,
  );
  const isVolume = source.model.neighborhood.dimensions === 3;
  return {
    source,
    consumedOptions: [...EDGE_OPTIONS, ...(isVolume ? STACKING_OPTIONS : [])],
    inferredLearning: { match: 'edges' as const, ...defaults, ...inferred },
  };
}
