import { describe, expect, it } from 'vitest';
import { Grid, generate, InputError, Model, overlapping, tiled } from '../../src/index.ts';
import { loadModel, saveModel } from '../../src/model/saved-model.ts';

const hill = Grid.fromRows(['....', '....', '.T..', '####']);
const unusualValues = Grid.fromRows([[Number.NaN, Infinity, null, { grid: 1 }, [2], undefined]]);
const saveThroughJson = (model) => JSON.parse(JSON.stringify(saveModel(model)));

describe('loadModel', () => {
  it.each([
    overlapping([hill], { ground: true, symmetry: 'mirror' }),
    overlapping([unusualValues], { window: 1, widen: true }),
    tiled([hill], { tile: 2, wrapSample: 'xy' }),
  ])('restores the same values and the same output (%#)', (model) => {
    const copy = loadModel(saveThroughJson(model));
    expect(copy.palette.values).toEqual(model.palette.values);
    expect(copy.pairCounts).toEqual(model.pairCounts);
    expect(generate(copy, { size: 10 })).toEqual(generate(model, { size: 10 }));
  });

  it('restores the categories, which affect the output', () => {
    const model = new Model({
      ...overlapping([hill], { window: 1, wrapSample: 'xy' }).data,
      categories: [0, 1, 0],
    });
    const copy = loadModel(saveThroughJson(model));
    expect(copy.data.categories).toEqual([0, 1, 0]);
    expect(generate(copy, { size: 24 })).toEqual(generate(model, { size: 24 }));
  });

  it('reads version 1', () => {
    const text = `{"format":"tilewave-model","version":1,"values":["A","B"],"weights":[1,1],
      "window":[1,1,1],"patterns":[0,1],"offsets":[[1,0,0],[-1,0,0]],
      "pairs":[[[1],[]],[[],[0]]],"samples":[]}`;
    expect(generate(loadModel(JSON.parse(text)), { size: [2, 1] }).grid.values).toEqual(['A', 'B']);
  });

  it.each([
    { version: 4 },
    { categories: [0] },
    { categories: [0, -1, 0] },
    { weights: undefined },
    { patterns: [9, 0, 0] },
    { pairs: [[[7]]] },
  ])('rejects a model with %j', (corruption) => {
    const saved = saveThroughJson(overlapping([hill], { window: 1 }));
    expect(() => loadModel({ ...saved, ...corruption })).toThrow(InputError);
  });
});
