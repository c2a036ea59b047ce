import { getExtension } from '../../src/formats/file.ts';
import type { Recipe } from '../../src/job/index.ts';
import { YAML_EXTENSIONS } from '../../src/recipe/recipe.ts';
import type { Project } from './project.ts';

export interface Example extends Pick<Recipe, 'learning' | 'output'> {
  readonly title: string;
  /** Relative to the examples directory. */
  readonly path: string;
}

const ASSET_URLS = import.meta.glob<string>(
  ['../../examples/**/*.{png,txt,vox,yaml}', '../thumbnails/*', '!**/bricks.png', '!**/meadow/**'],
  { query: '?url', import: 'default', eager: true },
);
const EXAMPLES_DIRECTORY = '../../examples/';

/** Minimum-domain cell order with full propagation gives the most informative animation. */
const ANIMATED_OUTPUT = { size: [96, 64], order: 'fewest', lookahead: 'full' } as const;

export const PIPES_EXAMPLE: Example = {
  title: 'Pipes',
  path: 'pipes',
  learning: { match: 'edges' },
  output: { ...ANIMATED_OUTPUT, size: [24, 16] },
};

export const EXAMPLES: readonly Example[] = [
  { title: 'Coast', path: 'coast.png', output: ANIMATED_OUTPUT },
  { title: 'Dungeon', path: 'dungeon.png', output: ANIMATED_OUTPUT },
  { title: 'Flowers', path: 'flowers.png', output: ANIMATED_OUTPUT },
  { title: 'Town', path: 'town.png', output: ANIMATED_OUTPUT },
  { title: 'Circuit', path: 'circuit.png', output: ANIMATED_OUTPUT },
  PIPES_EXAMPLE,
  { title: 'Rooms', path: 'rooms.txt', output: { ...ANIMATED_OUTPUT, size: [80, 32] } },
  { title: 'Islands', path: 'islands.vox', output: { size: 48 } },
  { title: 'Castle', path: 'castle.vox', output: { size: 48 } },
  { title: 'Buildings', path: 'buildings/recipe.yaml' },
];

/** An example whose input is a single image uses that image as its thumbnail. */
export function getThumbnailUrl({ title, path }: Example): string {
  return (
    ASSET_URLS[`../thumbnails/${title.toLowerCase()}.webp`] ?? ASSET_URLS[EXAMPLES_DIRECTORY + path]
  );
}

export async function loadExample({ path, learning, output }: Example): Promise<Project> {
  const [rootName] = path.split('/');
  const entries = Object.entries(ASSET_URLS)
    .filter(([key]) => `${key}/`.startsWith(`${EXAMPLES_DIRECTORY}${rootName}/`))
    .map(async ([key, url]) => {
      const response = await fetch(url);
      return [key.slice(EXAMPLES_DIRECTORY.length), await response.bytes()] as const;
    });
  const files = Object.fromEntries(await Promise.all(entries));
  if (YAML_EXTENSIONS.includes(getExtension(path))) {
    return (await import('./create-project.ts')).createProject(files);
  }
  return { recipe: { version: 1, inputs: [path], learning, output }, files, strokes: [] };
}
