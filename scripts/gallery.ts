// Renders the example images in docs/images.
import { type Art, isometric, memoryFiles, readPicture } from '../src/formats/index.ts';
import { type Extent, Grid, generate, overlapping, stitch, world } from '../src/index.ts';
import { Job, type Learning, type OutputRecipe, openRecipe, run } from '../src/job/index.ts';
import { Disk, load, save } from '../src/node/index.ts';
import { resolveProjectPath } from './project-path.ts';

interface HeroExample {
  readonly name: string;
  readonly size: Extent;
  readonly ground?: boolean;
}

/** The two rows of hero.png, which shows each sample beside an output. */
const IMAGE_EXAMPLES: HeroExample[] = [
  { name: 'dungeon.png', size: [96, 88] },
  { name: 'flowers.png', size: [96, 88], ground: true },
  { name: 'coast.png', size: [96, 88] },
];
const VOLUME_EXAMPLES: HeroExample[] = [
  { name: 'islands.vox', size: [66, 66, 11], ground: true },
  { name: 'castle.vox', size: [66, 66, 10], ground: true },
];

/** In pixels of the rendered image. */
const [PIXEL_SIZE, VOXEL_SIZE, GAP_SIZE] = [4, 9, 48];
const TRANSPARENT = '#00000000';
/** Visible on both light and dark backgrounds. */
const GRAY = '#8b949e';
const ARROW = Grid.from([16, 31], (x, y) => (x + Math.abs(y - 15) < 16 ? GRAY : TRANSPARENT));

const getExamplePath = (name: string) => resolveProjectPath(`examples/${name}`);

/** Scales both axes by exactly the same factor, and drops a partial last row. */
function scaleToWidth(image: Art, width: number): Art {
  const step = image.width / width;
  return Grid.from([width, Math.floor(image.height / step)], (x, y) =>
    image.get(Math.floor((x + 0.5) * step), Math.floor((y + 0.5) * step)),
  );
}

/** Concatenates `images` along `mainAxis`, centered on the other axis. */
function concatenateImages(images: Art[], mainAxis: 0 | 1, gap: number): Art {
  const getMaxLength = (axis: number) => Math.max(...images.map((image) => image.size[axis]));
  const size: [number, number] = [getMaxLength(0), getMaxLength(1)];
  size[mainAxis] = images.reduce((total, image) => total + image.size[mainAxis] + gap, -gap);
  const canvas = Grid.from(size, () => TRANSPARENT);
  let offset = 0;
  for (const image of images) {
    const [left, top] = size.map((length, axis) =>
      axis === mainAxis ? offset : (length - image.size[axis]) >> 1,
    );
    image.values.forEach((color, index) => {
      canvas.set(left + (index % image.width), top + Math.floor(index / image.width), 0, color);
    });
    offset += image.size[mainAxis] + gap;
  }
  return canvas;
}

const joinWithArrow = (left: Art, right: Art) => concatenateImages([left, ARROW, right], 0, 10);

function renderWithBorder(image: Art, scale = PIXEL_SIZE): Art {
  const scaled = scaleToWidth(image, scale * image.width);
  const { width, height } = scaled;
  return Grid.from([width + 4, height + 4], (x, y) =>
    Math.min(x, y, width + 3 - x, height + 3 - y) < 2 ? GRAY : scaled.get(x - 2, y - 2),
  );
}

const renderVolume = (volume: Art) => scaleToWidth(isometric(volume), VOXEL_SIZE * volume.width);

async function renderHeroRow(examples: HeroExample[], render: (art: Art) => Art): Promise<Art> {
  const pairs: Art[] = [];
  for (const { name, ground, size } of examples) {
    const sample = await load(getExamplePath(name));
    const outcome = generate(overlapping([sample], { ground }), { size });
    if (outcome.state !== 'solved') throw new Error(`${name}: ${outcome.reason}`);
    pairs.push(joinWithArrow(render(sample), render(outcome.grid)));
  }
  return concatenateImages(pairs, 0, GAP_SIZE);
}

/** The image that `tilewave generate` writes for an example. */
async function generateImage(name: string, output: OutputRecipe, learning?: Learning) {
  const { files } = new Disk();
  const recipe = await openRecipe([getExamplePath(name)], files);
  const file = 'out.png';
  const job = await Job.load(
    { ...recipe, learning, output: { ...recipe.output, ...output, file } },
    files,
  );
  const [result] = await Array.fromAsync(run(job));
  if (result.reason) throw new Error(`${name}: ${result.reason}`);
  return readPicture(memoryFiles({ [file]: result.files[0].data }).open(file));
}

/** Renders an example's sample, an arrow and `output`, at the same scale. */
async function renderComparison(name: string, output: Art, scale?: number): Promise<Art> {
  const sample = await load(getExamplePath(name));
  return joinWithArrow(renderWithBorder(sample, scale), renderWithBorder(output, scale));
}

/** Renders the sample of a map, an output by textbook selection, and one by the defaults. */
async function renderCoherenceComparison(name: string, output: OutputRecipe): Promise<Art> {
  const { inputs, warn } = await Job.load(
    { version: 1, inputs: [getExamplePath(name)] },
    new Disk().files,
  );
  const [cells] = inputs.trainingData?.samples ?? [];
  const sample = await inputs.source.renderGrid?.(cells, warn);
  if (!sample) throw new Error(`${name}: expected a map.`);
  const textbook = await generateImage(name, { ...output, coherence: 0, refine: 0 });
  const coherent = await generateImage(name, output);
  const [left, ...outputs] = [sample, textbook, coherent].map((image) =>
    renderWithBorder(image, 1),
  );
  return joinWithArrow(left, concatenateImages(outputs, 0, GAP_SIZE / 2));
}

const heroRows = [
  await renderHeroRow(IMAGE_EXAMPLES, renderWithBorder),
  await renderHeroRow(VOLUME_EXAMPLES, renderVolume),
];
const texture = await generateImage('bricks.png', { size: [64, 32], wrap: 'xy' });
const heights = await generateImage('heights.png', { size: [256, 128] }, { symmetry: 'all' });
const extendedCoast = await generateImage('coast.png', {
  extend: getExamplePath('coast.png'),
  size: [160, 96],
  seam: 'auto',
});
const roadEndpoints = [
  [2, 3],
  [53, 32],
] as const;
const coastWorld = world(overlapping([await load(getExamplePath('coast.png'))]));

const topologyImages = [
  await generateImage('pipes', { topology: 'irregular', size: 14 }),
  await generateImage('pipes', { topology: 'sphere', size: 9 }),
  await generateImage('buildings/recipe.yaml', { topology: 'irregular', size: 12 }),
].map((image) => scaleToWidth(image, Math.round((448 * image.width) / image.height)));

const images = {
  hero: concatenateImages(heroRows, 1, GAP_SIZE),
  coherence: await renderCoherenceComparison('village/village.tmx', { size: [64, 48], seed: 3 }),
  texture: await renderComparison('bricks.png', stitch(Grid.from(2, () => texture)), 6),
  heights: await renderComparison('heights.png', heights, 3),
  road: await generateImage(
    'meadow/meadow.tmx',
    { size: [56, 36], constraints: [{ connected: 'Road', points: roadEndpoints }] },
    { window: 2 },
  ),
  extend: await renderComparison('coast.png', extendedCoast),
  world: renderWithBorder(coastWorld.read([-512, 1e9], [256, 128]), 3),
  pipes: await generateImage('pipes', { size: [14, 9], scale: 3 }, { match: 'edges' }),
  hexagons: await generateImage('hexagons/island.yaml', {}),
  topologies: concatenateImages(topologyImages, 0, GAP_SIZE / 2),
  farm: await generateImage(
    'farm',
    { size: [28, 14], scale: 2 },
    { weight: { grass: 3, field: 0.3 } },
  ),
  'kit-island': await generateImage('kits/island.yaml', { seed: 2 }),
  'kit-town': await generateImage('kits/town', { topology: 'irregular', size: 16 }),
  'kit-planet': await generateImage(
    'kits/town',
    { topology: 'sphere', size: 10 },
    { weight: { water: 1.5 } },
  ),
  buildings: await generateImage('buildings/recipe.yaml', { seed: 2 }),
};
for (const [name, image] of Object.entries(images)) {
  await save(resolveProjectPath(`docs/images/${name}.png`), image);
}
