import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { authored, Grid, overlapping, Solver, sockets } from '../../src/index.ts';
import { formatRemedy, toDiagnostic } from '../../src/inspect/finding.ts';
import { inspect, modelView, solverView, toHTML } from '../../src/inspect/index.ts';
import { parseGrid } from '../grid/grids.ts';

const listFindingKinds = (model, options) =>
  inspect(model, options).findings.map(({ kind }) => kind);
const getFinding = (kind, model, options) =>
  inspect(model, options).findings.find((finding) => finding.kind === kind);
const getSetFinding = (kind, tileSet) => getFinding(kind, sockets(tileSet), { tileSet });

const shoreModel = authored({
  tiles: ['sea', 'sand', 'grass'],
  rules: [
    ['sea', 'any', ['sea', 'sand']],
    ['grass', 'any', ['grass', 'sand']],
  ],
});

describe('inspect', () => {
  test('returns plain data and no findings for a valid model', () => {
    const inspection = inspect(shoreModel, { size: 10 });
    expect(inspection).toMatchObject({ tiles: 3, pairs: { observed: 24 }, findings: [] });
    expect(inspection.branching[0]).toEqual({ side: 'east', least: 2, mean: 2, most: 2 });
    expect(inspect(shoreModel, { size: 20 }).memory.bytes).toBe(4 * inspection.memory.bytes);
    expect(JSON.parse(JSON.stringify(inspection))).toEqual(inspection);
  });

  test('distinguishes a tile that is allowed only on an edge from one that is never allowed', () => {
    const model = authored({
      tiles: ['floor', 'door', 'statue'],
      rules: [
        ['floor', 'any', 'floor'],
        ['floor', 'east', 'door'],
        ['door', 'south', 'door'],
      ],
    });
    expect(getFinding('dead-end', model).message).toMatch(/"door" and "statue" .* east/);
    expect(getFinding('never-appears', model).tiles).toEqual([2]);
    expect(getFinding('never-appears', model, { wrap: 'x' }).tiles).toEqual([1, 2]);
  });

  test('does not report the ground as a dead end', () => {
    const hill = parseGrid('....../....../..T.../######/######');
    expect(listFindingKinds(overlapping([hill], { window: 2, ground: true }))).toEqual([]);
  });

  test('reports an impossible size, and counts invented pairs', () => {
    const sample = [parseGrid('ABC')];
    expect(getFinding('impossible', overlapping(sample, { window: 1 })).remedy).toMatch('`widen`');
    expect(getFinding('invented', overlapping(sample, { window: 1, widen: true })).message).toMatch(
      / 28 .* 4\b/,
    );
  });

  test('finds zero weights, and tiles that are disconnected from the others', () => {
    const rules = ['a', 'b'].map((name) => [name, 'any', name]);
    expect(inspect(authored({ tiles: { a: 1, b: 0 }, rules })).findings).toMatchObject([
      { kind: 'island', tiles: [1] },
      { kind: 'zero-weight', tiles: [1] },
    ]);
  });

  test('predicts stripes, but not after symmetry is added', () => {
    const sample = [parseGrid('..../####/..../..../####/####')];
    expect(getFinding('stripes', overlapping(sample, { window: 2 })).message).toMatch('each row');
    const symmetricModel = overlapping([parseGrid('..../####/.#../....')], {
      window: 2,
      symmetry: 'all',
    });
    expect(listFindingKinds(symmetricModel)).not.toContain('stripes');
  });

  test('detects noise', () => {
    const random = new Random(1);
    const noise = Grid.from(16, () => random.nextInt(40));
    expect(getFinding('noisy', overlapping([noise])).suggestion).toEqual({
      option: 'colors',
      value: 8,
    });
  });

  test('suggests library options, and names no flags', () => {
    const sample = [parseGrid('ABC')];
    const learned = overlapping(sample, { window: 1 });
    const findings = [
      getFinding('impossible', learned),
      getFinding('dead-end', learned),
      getFinding('dead-end', authored({ tiles: ['a'], rules: [] })),
      getFinding('invented', learned.widen()),
      getFinding('stripes', overlapping([parseGrid('../../##/##')], { window: 2 })),
    ];
    expect(findings.map(({ suggestion }) => suggestion)).toEqual([
      { option: 'wrapSample', value: 'xy' },
      { option: 'wrapSample', value: 'xy' },
      { option: 'widen', value: true },
      { option: 'widen', value: null },
      { option: 'symmetry', value: 'all' },
    ]);
    expect(JSON.stringify(findings)).not.toContain('--');
  });
});

describe('a finding with a suggestion', () => {
  const model = overlapping([parseGrid('ABC')], { window: 1 });
  const finding = getFinding('dead-end', model);
  const optionFormatter = {
    formatOption: (option) => `[${option}]`,
    formatSuggestion: ({ option, value }) => `[${option}=${value}]`,
  };

  test('states it once, in the terms of the front end', () => {
    expect(formatRemedy(finding)).toBe(finding.remedy);
    expect(formatRemedy(finding, optionFormatter)).toMatch(/^[^`]*\[widen][^`]*\[wrapSample=xy]$/);
    expect(toHTML(model, { optionFormatter })).toContain(formatRemedy(finding, optionFormatter));
  });

  test('converts to a diagnostic whose message does not repeat it', () => {
    const { code, message, suggestion } = toDiagnostic(finding);
    expect([code, suggestion]).toEqual(['dead-end', finding.suggestion]);
    expect(message).toContain(finding.message);
    expect(message).not.toContain('wrapSample');
  });
});

describe('inspect with a socket set', () => {
  const createCoastSet = (changes = {}, symmetry = 'T') => ({
    tiles: {
      land: { sides: 'land' },
      sea: { sides: 'water' },
      shore: { symmetry, north: 'land', south: 'water', sides: 'land/water', ...changes },
      cape: { symmetry: 'L', north: 'water/land', east: 'land/water', sides: 'water' },
    },
  });

  test('has no findings for a valid set', () => {
    expect(listFindingKinds(sockets(createCoastSet()), { tileSet: createCoastSet() })).toEqual([]);
  });

  test.each([
    [{ north: 'lnad' }, 'land'],
    [{ south: 'Water' }, 'water'],
    [{ sides: 'land/watr' }, 'land/water'],
  ])('corrects the typo %o', (changes, expectedLabel) => {
    for (const symmetry of ['T', 'none']) {
      const { message, remedy } = getSetFinding('label', createCoastSet(changes, symmetry));
      expect(message).toMatch(`"${Object.values(changes)}" of "shore"`);
      expect(remedy).toMatch(`"${expectedLabel}"?`);
    }
  });

  test('lists the valid labels when none is close', () => {
    expect(getSetFinding('label', createCoastSet({ north: 'forest' }, 'none')).remedy).toMatch(
      /one of .*"land"/,
    );
  });

  test('reports the actual symmetry of the art', () => {
    const art = parseGrid('.#./.##/...');
    const createSet = (symmetry) => ({ tiles: { bend: { art, symmetry, sides: 'any' } } });
    expect(getSetFinding('symmetry', createSet('T')).remedy).toMatch('symmetry L');
    expect(getSetFinding('symmetry', createSet('L'))).toBeUndefined();
  });
});

describe('modelView, solverView and toHTML', () => {
  test('modelView lists the neighbors of each tile', () => {
    const { names, lists, directions } = modelView(shoreModel);
    expect(lists[directions[0].observed[1]].map((tile) => names[tile])).toEqual(['sea', 'grass']);
  });

  test('solverView shows the domains after a pin', () => {
    const solver = new Solver(shoreModel, { size: [3, 1], pins: [{ at: [0, 0], value: 'sea' }] });
    expect(solverView(solver)).toMatchObject({
      candidates: [1, 2, 3],
      entropy: [0, 1, 1.58],
      tiles: [0, -1, -1],
    });
  });

  test('toHTML escapes a name that contains markup, and references no external resource', () => {
    const name = '</script><script>alert(1)</script><!--';
    const model = authored({ tiles: { a: 1, [name]: 0 }, rules: [['a', 'any', 'a']] });
    const page = toHTML(new Solver(model, { size: 4 }), { title: name });
    expect(page.match(/<\/?script|<!--/g)).toEqual(['<script', '</script']);
    expect(page).not.toMatch(/https?:/);
    expect(JSON.parse(/const data = (.*);/.exec(page)[1]).names).toEqual(['a', name]);
  });
});
