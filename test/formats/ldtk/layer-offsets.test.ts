import { expect, test } from 'vitest';
import { createLevel, createProject, createRule, openLdtk } from './fixtures.ts';

const GRID_SIZE = 8;
const AXES = [
  { offsetKey: 'pxOffsetX', totalKey: '__pxTotalOffsetX', sizeKey: 'pxWid', countKey: '__cWid' },
  { offsetKey: 'pxOffsetY', totalKey: '__pxTotalOffsetY', sizeKey: 'pxHei', countKey: '__cHei' },
];

/** Writes a 16x16 level, and checks that LDtk's size formula and a second read both agree with it. */
function writeAndCheckLevel({ source, write, read }) {
  const grid = source.samples[0].crop([0, 0], [16, 16]);
  const level = write('new.ldtk', grid).levels.at(-1);
  for (const layer of level.layerInstances) {
    for (const { offsetKey, sizeKey, countKey } of AXES) {
      expect(Math.ceil((level[sizeKey] - layer[offsetKey]) / GRID_SIZE)).toBe(layer[countKey]);
    }
    if (layer.__type === 'IntGrid') expect(layer).toMatchObject({ __cWid: 16, __cHei: 16 });
  }
  expect(read('new.ldtk')).toEqual(grid);
  return level;
}

test.each(AXES.flatMap((axis) => [-7, -4, 3].map((offset) => ({ ...axis, offset }))))(
  'a common $offsetKey of $offset is removed, and the offset of the definition is kept',
  ({ offsetKey, totalKey, sizeKey, offset }) => {
    const level = createLevel('A', ['12', '01'], [[1, 6, 0]]);
    level[sizeKey] += offset;
    for (const layer of level.layerInstances)
      Object.assign(layer, { [offsetKey]: offset, [totalKey]: offset + 20 });
    const { layerInstances } = writeAndCheckLevel(openLdtk({ 'a.ldtk': createProject([level]) }));
    for (const layer of layerInstances)
      expect(layer).toMatchObject({ [offsetKey]: 0, [totalKey]: 20 });
  },
);

test.each([
  [-2, ['Walls=1', 'Props=Land:6 + Walls=2', 'Walls=1', 'Props=Land:5'], [2, 0]],
  [-4, ['Walls=1', 'Props=Land:6 + Walls=2', 'Walls=1', 'Props=Land:5'], [4, 0]],
  [-7, ['Walls=2', 'Props=Land:6 + Walls=1', 'empty', 'Props=Land:5 + Walls=2'], [0, 1]],
])('a wider layer at offset %i is aligned to the nearest cell', (offset, cells, outputOffsets) => {
  const level = createLevel(
    'A',
    ['121', '102'],
    [
      [1, 6, 0],
      [3, 5, 0],
    ],
  );
  const [, props, walls] = level.layerInstances;
  level.pxWid = 2 * GRID_SIZE;
  props.__cWid = 2;
  Object.assign(walls, { pxOffsetX: offset, __pxTotalOffsetX: offset });
  const opened = openLdtk({ 'a.ldtk': createProject([level]) });
  expect(opened.source.samples[0].values).toEqual(cells);
  const { layerInstances } = writeAndCheckLevel(opened);
  expect(layerInstances.slice(1).map(({ pxOffsetX }) => pxOffsetX)).toEqual(outputOffsets);
});

test('the size of a layer follows from its level and offset, not from __cWid', () => {
  const level = createLevel('A', ['121', '102']);
  level.layerInstances[2].__cWid = 2;
  expect(openLdtk({ 'a.ldtk': createProject([level]) }).source.samples[0].size).toEqual([3, 2, 1]);
});

test('an auto-layer keeps its displacement from its source layer', () => {
  const level = createLevel('A', ['11']);
  const [, autoLayer, walls] = level.layerInstances;
  level.pxWid -= 3;
  autoLayer.__type = 'AutoLayer';
  Object.assign(walls, { pxOffsetX: -3, __pxTotalOffsetX: -3 });
  const project = createProject([level], [createRule(1, [1], [[4]])]);
  const [wallsDefinition, autoDefinition] = project.defs.layers;
  Object.assign(autoDefinition, {
    autoSourceLayerDefUid: 1,
    autoRuleGroups: wallsDefinition.autoRuleGroups,
  });
  const { layerInstances } = writeAndCheckLevel(openLdtk({ 'a.ldtk': project }));
  expect(layerInstances.map(({ pxOffsetX }) => pxOffsetX)).toEqual([0, 3, 0]);
  expect(layerInstances[1].autoLayerTiles).toHaveLength(16 * 16);
});
