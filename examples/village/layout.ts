import type { Plot } from './ground-art.ts';
import type { Forest, PROPS } from './prop-art.ts';

/* Where everything is, in tiles. */

export type Point = readonly [x: number, y: number];
export type Ellipse = readonly [x: number, y: number, radiusX: number, radiusY: number];
export type Rectangle = readonly [left: number, top: number, width: number, height: number];

export const MAP_SIZE = [48, 40] as const;

/** Land is the union of these, less the lakes. */
export const LAND: readonly Ellipse[] = [
  [15, 12, 18, 15],
  [33, 9, 11, 10.5],
  [22, 26, 14, 10.5],
  [6, 28, 9, 8],
  [43, 33, 3.4, 3],
];
export const LAKES: readonly Ellipse[] = [
  [8, 25, 3.4, 2.6],
  [10, 27, 2.6, 2.2],
];
/** Sand, in addition to a strip along every shore. */
export const BEACHES: readonly Ellipse[] = [
  [34, 31, 5, 4],
  [41, 16, 4, 3],
];

export const FORESTS: Record<Forest, readonly Ellipse[]> = {
  oak: [
    [6, 6, 4.2, 3.4],
    [4, 11, 2.6, 4],
    [18, 32, 3.6, 1.7],
  ],
  pine: [
    [35, 4, 4.6, 2.3],
    [39, 8, 2.4, 3.2],
    [5, 31.5, 1.6, 1],
  ],
};

/** Polylines of horizontal and vertical segments. */
export const ROADS: readonly (readonly Point[])[] = [
  [
    [13, 5],
    [13, 8],
    [21, 8],
    [21, 14],
    [33, 14],
    [33, 11],
  ],
  [
    [21, 8],
    [27, 8],
    [27, 7],
  ],
  [
    [21, 14],
    [10, 14],
    [10, 19],
    [4, 19],
  ],
  [
    [21, 14],
    [21, 20],
    [17, 20],
    [17, 28],
    [26, 28],
    [26, 20],
    [21, 20],
  ],
  [
    [26, 25],
    [31, 25],
  ],
];
export const FENCES: readonly (readonly Point[])[] = [
  [
    [21, 26],
    [19, 26],
    [19, 22],
    [24, 22],
    [24, 26],
    [23, 26],
  ],
  [
    [17, 6],
    [16, 6],
    [16, 2],
    [22, 2],
    [22, 6],
    [19, 6],
  ],
];
export const PLOTS: Record<Plot, readonly Rectangle[]> = {
  wheat: [
    [25, 16, 5, 3],
    [11, 15, 5, 5],
    [28, 27, 2, 2],
  ],
  cabbage: [
    [23, 29, 5, 4],
    [11, 20, 5, 2],
  ],
  lavender: [
    [31, 16, 3, 2],
    [14, 24, 3, 5],
  ],
  paving: [[19, 14, 5, 3]],
};
export const ORCHARDS: readonly Rectangle[] = [
  [22, 17, 3, 3],
  [13, 9, 4, 2],
];

/** The north-west tile of each object. */
export const PROP_POSITIONS: Record<keyof typeof PROPS, readonly Point[]> = {
  inn: [[23, 11]],
  house: [
    [17, 11],
    [12, 2],
    [28, 11],
  ],
  cottage: [
    [14, 12],
    [11, 12],
    [7, 17],
    [32, 9],
  ],
  barn: [
    [26, 5],
    [17, 18],
  ],
  windmill: [[28, 22]],
  well: [[21, 15]],
  boat: [[42, 22]],
  sheep: [
    [20, 23],
    [22, 24],
    [23, 23],
    [18, 3],
    [20, 4],
    [17, 4],
  ],
  oak: [
    [23, 4],
    [14, 22],
    [29, 6],
    [11, 31],
    [1, 17],
    [34, 12],
  ],
  cherry: [
    [28, 30],
    [4, 16],
    [16, 15],
  ],
  bush: [
    [20, 10],
    [27, 12],
    [10, 11],
    [2, 21],
    [24, 2],
  ],
  rock: [
    [32, 30],
    [40, 15],
    [28, 2],
    [9, 32],
  ],
  daisies: [
    [23, 9],
    [24, 9],
    [9, 16],
    [18, 21],
    [8, 13],
    [22, 29],
  ],
  poppies: [
    [19, 9],
    [27, 21],
    [6, 20],
    [11, 9],
    [31, 12],
    [28, 3],
  ],
};
