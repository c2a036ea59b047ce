import { expect, it } from 'vitest';
import { memoryFiles } from '../../src/formats/file-system.ts';
import { encodePng } from '../../src/formats/png/codec.ts';
import { readTileSetXml } from '../../src/formats/tile-set-xml/source.ts';
import { generate, stitch, transformGrid, transformsOf } from '../../src/index.ts';
import { sockets } from '../../src/model/author/sockets.ts';
import { verify } from '../../src/verify/verify.ts';
import { catchDiagnostic, matchDiagnostic } from './diagnostics.ts';
import { createVolume } from './volumes.ts';

const ART = { bend: createVolume('grg/grr/ggg'), line: createVolume('grg/grg/grg') };

const ROADS = `<set>
  <tiles><tile name="bend" symmetry="L" weight="0.5"/><tile name="line" symmetry="I"/></tiles>
  <neighbors>
    <neighbor left="bend" right="bend 1"/><neighbor left="bend" right="bend 2"/>
    <neighbor left="bend 1" right="bend"/><neighbor left="bend 2" right="bend"/>
    <neighbor left="bend" right="line 1"/><neighbor left="bend 1" right="line"/>
    <neighbor left="line" right="line"/><neighbor left="line 1" right="line 1"/>
  </neighbors>
  <subsets><subset name="Straight on"><tile name="line"/></subset></subsets>
</set>`;

function readTileSet(xml, { art = ART, directory = 'Roads/', subset } = {}) {
  const images = Object.entries(art).map(([name, image]) => [
    `${directory}${name}.png`,
    encodePng(image),
  ]);
  const files = memoryFiles({ 'Roads.xml': xml, ...Object.fromEntries(images) });
  return readTileSetXml([files.open('Roads.xml')], { subset });
}

const createSinglePairXml = (tiles, left, right, attributes = '') =>
  `<set ${attributes}><tiles>${tiles}</tiles><neighbors><neighbor left="${left}" right="${right}"/></neighbors></set>`;

it('readTileSetXml allows each pair in every orientation, and weights each variant', async () => {
  const { model } = await readTileSet(ROADS);
  const expected = sockets({
    tiles: {
      bend: { art: ART.bend, symmetry: 'L', north: 1, east: 1, sides: 0 },
      line: { art: ART.line, symmetry: 'I', north: 1, south: 1, sides: 0 },
    },
  });
  expect(model.palette.values).toEqual(expected.palette.values);
  expect(model.allowed).toEqual(expected.allowed);
  expect(model.weights).toEqual([0.5, 0.5, 0.5, 0.5, 1, 1]);
});

it('readTileSetXml labels each cell with the name and transform of its rendered tile', async () => {
  const { model, toLabel, renderGrid } = await readTileSet(ROADS);
  const { grid } = generate(model, { size: [7, 5], seed: 2 });
  expect(verify(grid, model)).toEqual([]);
  const transformedTiles = grid
    .map(toLabel)
    .map(({ name, turns, mirrored }) =>
      transformGrid(ART[name], transformsOf('all')[turns + 4 * mirrored]),
    );
  expect(stitch(transformedTiles)).toEqual(renderGrid(grid));
});

it('readTileSetXml numbers the mirrored variants of an F tile from 4', async () => {
  const xml = createSinglePairXml('<tile name="line" symmetry="F"/>', 'line', 'line 5');
  const { model, matchesText } = await readTileSet(xml);
  const findMatches = (text) => model.palette.values.filter((value) => matchesText(text, value));
  expect(findMatches('line')).toHaveLength(8);
  expect(model.neighborsOf(0, 'east').map((id) => model.valueAt(id))).toEqual(
    findMatches('line@1m'),
  );
});

it('readTileSetXml reads only the images of the subset, which may be beside the file', async () => {
  const { model } = await readTileSet(ROADS, {
    art: { line: ART.line },
    directory: '',
    subset: 'Straight on',
  });
  expect(model.allowed[0]).toEqual([[0], [1]]);
});

it('readTileSetXml reads one image per variant if unique is true', async () => {
  const xml = createSinglePairXml('<tile name="a" symmetry="I"/>', 'a 0', 'a 1', 'unique="True"');
  const { model } = await readTileSet(xml, { art: { 'a 0': ART.bend, 'a 1': ART.line } });
  expect(model.palette.values.map(({ art }) => art)).toEqual([ART.bend, ART.line]);
});

it('readTileSetXml accepts tile names with spaces and trailing digits', async () => {
  const names = ['wall', 'wall 2', 'red wall'];
  const xml = createSinglePairXml(
    names.map((name) => `<tile name="${name}"/>`).join(''),
    'wall 2',
    'red wall 1',
  );
  const { model } = await readTileSet(xml, {
    art: Object.fromEntries(names.map((name) => [name, ART.line])),
  });
  expect(model.allowed[0]).toEqual([[], [2], [1]]);
});

it.each([
  [ROADS.slice(0, 200), 'malformed-file', 'XML'],
  ['<samples/>', 'unsupported-format', '<samples>'],
  ['<set/>', 'malformed-file', '<tile>'],
  [ROADS.replace('"L"', '"Q"'), 'malformed-file', /"bend".*"Q"/],
  [ROADS.replace('0.5', '0,5'), 'invalid-weight', /"bend".*"0,5"/],
  [ROADS.replace('bend 2', 'bend 8'), 'unknown-tile', '"bend 8"'],
  [ROADS.replace('<neighbor ', '<neighbour '), 'malformed-file', '<neighbour>'],
  [ROADS.replace('"line"', '"bend"'), 'malformed-file', '"bend"'],
])('readTileSetXml reports the path and the invalid value (%#)', async (xml, code, value) => {
  const diagnostic = await catchDiagnostic(() => readTileSet(xml));
  expect(diagnostic).toEqual(matchDiagnostic(code, value, 'Roads.xml'));
});

it('readTileSetXml reports the path of a missing image', async () => {
  const diagnostic = await catchDiagnostic(() => readTileSet(ROADS.replaceAll('line', 'lane')));
  expect(diagnostic).toMatchObject({ code: 'file-not-found', path: 'Roads/lane.png' });
});

it('readTileSetXml lists the subsets if subset is unknown', async () => {
  const diagnostic = await catchDiagnostic(() => readTileSet(ROADS, { subset: 'Bent' }));
  expect(diagnostic).toEqual(matchDiagnostic('invalid-option', /Straight on.*"Bent"/));
});
