import { authored, Grid, overlapping } from '../../src/index.ts';

export const createUnconstrainedModel = (tiles) => {
  const names = Object.keys(tiles);
  return authored({ tiles, rules: [[names, 'any', names]] });
};
export const cave = createUnconstrainedModel({ floor: 1, wall: 1 });
export const isFloor = (value) => value === 'floor';
export const coast = authored({
  tiles: ['sea', 'sand', 'grass', 'forest'],
  rules: [
    ['sea', 'any', ['sea', 'sand']],
    ['grass', 'any', ['sand', 'grass', 'forest']],
    ['sand', 'any', 'sand'],
    ['forest', 'any', 'forest'],
  ],
});
export const rooms = overlapping(
  [
    Grid.fromRows([
      '##.#######',
      '#....#####',
      '.....##...',
      '#....##.##',
      '##.####.##',
      '##......##',
      '##.#######',
      '##.#######',
    ]),
  ],
  { symmetry: 'all' },
);
