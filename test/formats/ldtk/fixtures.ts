import { memoryFiles } from '../../../src/formats/file-system.ts';
import { readLdtk } from '../../../src/formats/ldtk/source.ts';
import { createSheet } from '../tiled/fixtures.ts';

export function createRule(uid, pattern, tileRectsIds, overrides = {}) {
  const flags = { active: true, breakOnMatch: true, flipX: false, flipY: false, chance: 1 };
  const placement = {
    tileMode: 'Single',
    checker: 'None',
    xModulo: 1,
    yModulo: 1,
    pivotX: 0,
    pivotY: 0,
  };
  const noise = { perlinActive: false, perlinScale: 0.2, perlinSeed: 1 };
  const size = Math.sqrt(pattern.length);
  return { uid, size, pattern, tileRectsIds, ...flags, ...placement, ...noise, ...overrides };
}

/** A level from `rows` of IntGrid digits, with `tiles` as `[cellIndex, id, flips]` on a tile layer. */
export function createLevel(identifier, rows, tiles = []) {
  const [width, height] = [rows[0].length, rows.length];
  const createLayer = (__identifier, __type, layerDefUid, contents) => ({
    ...{ __identifier, __type, layerDefUid, __cWid: width, __cHei: height, __gridSize: 8 },
    ...{ __opacity: 1, __pxTotalOffsetX: 0, __pxTotalOffsetY: 0, __tilesetDefUid: 9, seed: 1 },
    ...{ visible: true, optionalRules: [], intGridCsv: [], gridTiles: [], autoLayerTiles: [] },
    ...{ entityInstances: [], ...contents },
  });
  const gridTiles = tiles.map(([cellIndex, t, f]) => ({ px: [], src: [], t, f, d: [cellIndex] }));
  return {
    ...{ identifier, uid: 0, worldX: 0, worldY: 0, pxWid: 8 * width, pxHei: 8 * height },
    __bgColor: '#102030',
    fieldInstances: [{ defUid: 8, __type: 'FilePath', __value: 'song.ogg' }],
    layerInstances: [
      createLayer('Things', 'Entities', 3, { entityInstances: [{}] }),
      createLayer('Props', 'Tiles', 2, { gridTiles }),
      createLayer('Walls', 'IntGrid', 1, { intGridCsv: [...rows.join('')].map(Number) }),
    ],
  };
}

export function createProject(levels, rules = [], overrides = {}) {
  const definition = { intGridValues: [], autoRuleGroups: [], tilePivotX: 0, tilePivotY: 0 };
  const walls = {
    intGridValues: [
      { value: 1, identifier: 'rock', color: '#FF0000' },
      { value: 2, color: '#0000FF', groupUid: 4 },
    ],
    autoRuleGroups: [{ uid: 5, active: true, isOptional: false, rules }],
  };
  const tileset = { uid: 9, identifier: 'Land', relPath: 'land.png', __cWid: 4, tileGridSize: 8 };
  const defs = {
    layers: [1, 2, 3].map((uid) => ({ uid, ...definition, ...(uid === 1 && walls) })),
    tilesets: [
      { ...tileset, spacing: 0, padding: 0, enumTags: [{ enumValueId: 'Door', tileIds: [6] }] },
    ],
  };
  const world = { worldLayout: 'Free', worldGridWidth: 64, levels };
  return { iid: 'one', nextUid: 50, externalLevels: false, defs, ...world, ...overrides };
}

/** Serializes `contents` as JSON files in memory, and reads the first. */
export function openLdtk(contents, options = {}) {
  const entries = Object.entries(contents).map(([path, json]) => [path, JSON.stringify(json)]);
  const files = { ...Object.fromEntries(entries), 'land.png': createSheet(32, 32) };
  const warnings = [];
  const warn = (diagnostic) => warnings.push(diagnostic);
  const source = readLdtk([memoryFiles(files).open(entries[0][0])], { ...options, warn });
  const codec = source.codecs.ldtk;
  const write = (path, grid = source.samples[0]) => {
    for (const file of codec.write(grid, memoryFiles(files).target(path), warn))
      files[file.path] = file.data;
    return JSON.parse(files[path]);
  };
  return {
    source,
    warnings,
    files,
    write,
    read: (path) => codec.read(memoryFiles(files).open(path), warn),
  };
}
