import { beforeEach, describe, expect, it } from 'vitest';
import { Grid, slice } from '../../src/index.ts';
import { load, save } from '../../src/node/index.ts';
import { TRANSPARENT } from '../../src/render/color.ts';
import {
  createPng,
  generateAndVerify,
  getExamplePath,
  readTextFile,
  runCli,
  runGenerateAndVerify,
  useTemporaryDirectory,
  writeFiles,
} from '../cli/workspace.ts';

useTemporaryDirectory();

const readCells = (path) => {
  const { rows, layers = [rows] } = JSON.parse(readTextFile(path));
  return Grid.fromLayers(layers);
};
const countNamed = (path, name) => readCells(path).values.filter((it) => it.name === name).length;

describe('a directory in which one image is a multiple of the others', () => {
  beforeEach(() => {
    writeFiles({
      'farm/grass.png': createPng('.../.../...'),
      'farm/tree.png': createPng('.../.T./...'),
      // Its first cell looks like a tree, and its last like grass.
      'farm/barn.png': createPng('....../.T.##./...##./.##.../.#K.../......'),
    });
  });

  it('is a tile set with a module, which is one named cell in JSON and whole in an image', async () => {
    const { codes } = await runGenerateAndVerify('farm', 'out.json', '--size 12');
    expect(codes).toEqual(['inferred-tile-set', 'inferred-modules']);
    const cells = readCells('out.json');
    const barnCount = countNamed('out.json', 'barn');
    expect(barnCount).toBeGreaterThan(5);
    expect(cells.values.filter(({ partOf }) => partOf === 'barn')).toHaveLength(3 * barnCount);

    await generateAndVerify('farm', 'out.png', '--size 12');
    const [image, barn] = await Promise.all(['out.png', 'farm/barn.png'].map(load));
    cells.values.forEach(({ name }, index) => {
      if (name !== 'barn') return;
      expect(image.crop([3 * (index % 12), 3 * Math.floor(index / 12), 0], barn.size)).toEqual(
        barn,
      );
    });
  });

  it.each(['png', 'json', 'csv'])(
    'extends a %s output, and rejects one that is cut',
    async (type) => {
      await generateAndVerify('farm', `small.${type}`, '--size 6 --symmetry all');
      await generateAndVerify('farm', `large.${type}`, `--extend small.${type} --symmetry all`);
      await generateAndVerify('farm', `wrapped.${type}`, '--size 6 --wrap xy --pin 5,2=barn+0+0');
      const { status, out } = await runCli(`verify wrapped.${type} --against farm --json`);
      expect(status).toBe(1);
      expect(JSON.parse(out).violations.map(({ kind }) => kind)).toContain('module');
    },
  );

  it('completes a module of which fill has one part', async () => {
    writeFiles({ 'sketch.csv': '?,?,?\n?,?,barn+1+1\n?,?,?\n' });
    await generateAndVerify('farm', 'out.json', '--fill sketch.csv');
    expect(readCells('out.json').get(1, 0).name).toBe('barn');
  });

  it('gives the same image from its saved model and from its saved recipe', async () => {
    const flags = '--size 10 --weight barn=0.2 --exclude barn:sides:barn --symmetry rotate';
    await runCli(`generate farm -o a.png ${flags} --save-model m.json --save-recipe r.yaml`);
    await generateAndVerify('m.json', 'b.png', '--size 10');
    await generateAndVerify('r.yaml', 'c.png');
    const [first, ...others] = await Promise.all(['a.png', 'b.png', 'c.png'].map(load));
    expect(others).toEqual([first, first]);
  });

  it('gives a socket tile the size of its art, and a color the size of a cell', async () => {
    writeFiles({
      'farm.yaml': `{ version: 1, sockets: { tiles: {
        grass: { art: farm/grass.png, sides: a },
        barn: { art: farm/barn.png, sides: a },
        pond: { art: "#0000ff", cells: [[0, 0], [1, 0], [1, 1]], sides: a, symmetry: rotate } } },
        output: { size: 8, constraints: [{ count: pond, exactly: 2 }, { count: barn, exactly: 1 }] } }`,
    });
    await generateAndVerify('farm.yaml', 'out.png');
    const { values } = await load('out.png');
    expect(values.filter((color) => color === '#0000ff')).toHaveLength(2 * 3 * 9);
    const { out } = await runCli('inspect farm.yaml --json');
    expect(JSON.parse(out).findings).toEqual([]);
  });
});

describe('a directory of voxel tiles', () => {
  const [SOIL, STONE, SLATE] = ['#553311', '#bbbbbb', '#334466'];
  const saveTile = (name, size, getColor) =>
    save(
      `town/${name}.vox`,
      Grid.from(size, (...at) => getColor(...at) || TRANSPARENT),
    );
  const isInside = (x, y, margin, width = 5) => Math.min(x, y, width - 1 - x, 4 - y) >= margin;

  beforeEach(async () => {
    await saveTile('air', [5, 5, 5], () => false);
    await saveTile('soil', [5, 5, 5], () => SOIL);
    await saveTile('pillar', [5, 5, 5], (x, y) => isInside(x, y, 2) && STONE);
    await saveTile('cap', [5, 5, 5], (x, y, z) => z < 2 && isInside(x, y, 1) && SLATE);
    await saveTile('hall', [10, 5, 10], (x, y, z) => z < 8 && isInside(x, y, 1, 10) && STONE);
  });

  it('stands on its ground, and caps every pillar', async () => {
    const { codes } = await runGenerateAndVerify('town', 'out.json', '--size 10');
    expect(codes).toEqual(expect.arrayContaining(['inferred-ground', 'inferred-pairs']));
    const cells = readCells('out.json').map(({ name, partOf }) => name ?? partOf);
    const pairs = new Set(
      cells.values.slice(100).map((name, index) => `${name} on ${cells.values[index]}`),
    );
    expect([...pairs].sort()).toEqual([
      'air on air',
      'air on cap',
      'air on hall',
      'air on soil',
      'cap on pillar',
      'hall on hall',
      'hall on soil',
      'pillar on pillar',
      'pillar on soil',
    ]);
    await generateAndVerify('town', 'out.vox', '--size 10');
    expect(slice(await load('out.vox'), 5).size).toEqual([10, 10, 8]);
  });

  it('saves what it inferred as a recipe, which infers nothing more', async () => {
    // A module whose bottom layer is ground.
    await saveTile(
      'mound',
      [5, 5, 10],
      (x, y, z) => (z < 5 || (z < 7 && isInside(x, y, 1))) && SOIL,
    );
    await runCli('generate town -o a.json --size 8 --save-recipe r.yaml');
    const { codes } = await runCli('generate r.yaml -o b.json');
    expect(codes).toEqual(['inferred-modules']);
    expect(readTextFile('b.json')).toBe(readTextFile('a.json'));
  });

  it('adds the air, and roofs the walls of the buildings example without its sockets', async () => {
    const { codes } = await runGenerateAndVerify(
      getExamplePath('buildings/tiles'),
      'out.json',
      '--size 14',
    );
    expect(codes).toContain('inferred-empty');
    const names = readCells('out.json').values.map(({ name }) => name);
    const namesOnWalls = names.flatMap((name, index) =>
      /^(floor|storey)-/.test(name) ? names[index + 14 * 14].split('-')[0] : [],
    );
    expect(new Set(namesOnWalls)).toEqual(new Set(['storey', 'roof']));
  });

  it('infers no pairs for the faces that allow has matched', async () => {
    await generateAndVerify('town', 'out.json', '--size 8 --allow soil:up:air,cap');
    expect(countNamed('out.json', 'cap')).toBeGreaterThan(0);
    expect(countNamed('out.json', 'pillar')).toBe(0);
  });
});

describe('allow, exclude and weight in a job', () => {
  beforeEach(() => {
    writeFiles({
      'level.txt': '........\n.##..T..\n.##.....\n....T.#.\n.T....#.\n........\n',
      'set.xml': `<set><tiles><tile name="a" symmetry="X"/><tile name="b" symmetry="T"/></tiles>
        <neighbors><neighbor left="a" right="a"/><neighbor left="a" right="b"/>
        <neighbor left="a" right="b 3"/></neighbors></set>`,
      'a.png': createPng('.../.../...'),
      'b.png': createPng('.../.#./.#.'),
    });
  });

  it('accepts a requested pair in verify, and only with the request', async () => {
    const flags = '--size 8 --pin 3,3=T --pin 4,3=#';
    await generateAndVerify('level.txt', 'out.txt', `${flags} --allow T:east:#`);
    expect((await runCli('verify out.txt --against level.txt --window 1')).status).toBe(1);
  });

  it('reports an excluded pair in verify', async () => {
    expect((await runCli('verify level.txt --against level.txt')).status).toBe(0);
    expect((await runCli('verify level.txt --against level.txt --exclude #:east:#')).status).toBe(
      1,
    );
  });

  it('rotates a pair that is added to an XML set', async () => {
    await generateAndVerify('set.xml', 'out.json', '--size 12 --allow b:sides:a');
    const turns = readCells('out.json')
      .crop([1, 1, 0], [10, 10, 1])
      .values.flatMap((cell) => (cell.name === 'b' ? cell.turns : []));
    expect(new Set(turns).size).toBe(4);
  });

  it.each(['', ' --window 1', ' --window 2'])('scales the odds of a value%s', async (flags) => {
    // The sample leaves room for more, which a window of 3 would not if it were densely packed.
    writeFiles({ 'level.txt': readTextFile('level.txt').replaceAll('\n', '..........\n') });
    const measureOdds = async (weight) => {
      await generateAndVerify('level.txt', 'out.txt', `--size 64${flags}${weight}`);
      const count = readTextFile('out.txt').split('#').length - 1;
      return count / (64 * 64 - count);
    };
    const usual = await measureOdds('');
    expect((await measureOdds(' --weight #=0.5')) / usual).toBeLessThan(0.7);
    expect((await measureOdds(' --weight #=3')) / usual).toBeGreaterThan(2);
  });

  it.each([
    ['level.txt --weight X=2', 'unknown-value'],
    ['set.xml --allow a:east:c', 'unknown-value'],
    ['set.xml --allow a:left:b', 'invalid-option'],
    ['set.xml --weight a=-1', 'invalid-option'],
    ['set.xml --weight a', 'invalid-option'],
    ['level.txt --window 2 --allow T:east:#', 'conflicting-options'],
    ['level.txt --ground-tiles T', 'inapplicable-option'],
  ])('rejects %s', async (words, code) => {
    const { status, codes } = await runCli(`generate ${words} -o out.json`);
    expect([status, codes.at(-1)]).toEqual([2, code]);
  });
});
