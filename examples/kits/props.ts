// What stands on the ground of the modules. Each prop is built at the origin of its frame.
import type { MeshBuilder, Point } from './mesh-builder.ts';

export const [CREAM, OCHRE, ROSE, SKY, WHITE] = [
  '#f6ead0',
  '#f0c674',
  '#eeb0a0',
  '#b9d4e4',
  '#fbf8f0',
];
export const [TERRACOTTA, BRICK, SLATE, TEAL] = ['#d9663f', '#b5473a', '#5b6b8c', '#3f8f8a'];
export const [WOOD, STONE, GLASS] = ['#7d5236', '#b4b0a8', '#41526b'];
const STOREY_HEIGHT = 0.21;

export function addTree(mesh: MeshBuilder, color = '#5aa546'): void {
  mesh.addLathe(
    5,
    [
      [0.025, 0],
      [0.02, 0.14],
    ],
    WOOD,
  );
  mesh.addLathe(
    7,
    [
      [0, 0.1],
      [0.11, 0.15],
      [0.14, 0.25],
      [0.09, 0.35],
      [0, 0.38],
    ],
    color,
  );
}

export function addPine(mesh: MeshBuilder): void {
  mesh.addLathe(
    5,
    [
      [0.022, 0],
      [0.02, 0.08],
    ],
    WOOD,
  );
  const tiers = [
    [0, 0.07],
    [0.13, 0.07],
    [0.055, 0.22],
    [0.095, 0.22],
    [0.03, 0.34],
    [0.06, 0.34],
    [0, 0.48],
  ] as const;
  mesh.addLathe(6, tiers, '#2f7d57');
}

export function addRock(mesh: MeshBuilder): void {
  mesh.addLathe(
    5,
    [
      [0.09, 0],
      [0.08, 0.06],
      [0.035, 0.11],
    ],
    STONE,
  );
}

export function addMountain(mesh: MeshBuilder): void {
  mesh.addLathe(
    7,
    [
      [0.42, 0],
      [0.3, 0.2],
      [0.13, 0.52],
    ],
    '#9a9ca6',
  );
  mesh.addLathe(
    7,
    [
      [0.13, 0.52],
      [0, 0.74],
    ],
    WHITE,
  );
}

/** A house with a gabled roof. Its door faces south. */
export function addHouse(
  mesh: MeshBuilder,
  [width, storeyCount, depth]: Point,
  wallColor: string,
  roofColor: string,
): void {
  const height = 0.04 + storeyCount * STOREY_HEIGHT;
  const rise = 0.42 * depth;
  mesh.addBox([0, 0, 0], [width, height, depth], wallColor);
  mesh.addBox([0, 0, depth / 2], [0.085, 0.15, 0.016], WOOD);
  mesh.addBox([width / 4, height, -depth / 6], [0.06, rise + 0.04, 0.06], STONE);
  for (const degrees of [0, 180]) {
    const half = mesh.createFrame([0, 0, 0], degrees);
    const [x, z] = [width / 2, depth / 2];
    const [eaveX, eaveY, eaveZ, ridgeY] = [
      x + 0.03,
      height - 0.015,
      z + 0.04,
      height + rise + 0.02,
    ];
    half.addPolygon(
      [
        [x, height, z],
        [x, height, -z],
        [x, height + rise, 0],
      ],
      wallColor,
    );
    const slope: Point[] = [
      [-eaveX, eaveY, eaveZ],
      [eaveX, eaveY, eaveZ],
      [eaveX, ridgeY, 0],
      [-eaveX, ridgeY, 0],
    ];
    half.addPolygon(slope, roofColor);
    half.addPolygon(slope.map(([u, v, w]): Point => [u, v - 0.018, w]).reverse(), WOOD);
  }
  for (const degrees of [0, 90, 180, 270]) {
    const [length, distance] = degrees % 180 ? [depth, width / 2] : [width, depth / 2];
    addWindows(mesh.createFrame([0, 0, 0], degrees), length, distance, storeyCount, degrees === 0);
  }
}

function addWindows(
  mesh: MeshBuilder,
  length: number,
  distance: number,
  storeyCount: number,
  hasDoor: boolean,
) {
  const count = Math.max(1, Math.floor(length / 0.17));
  for (let storey = 0; storey < storeyCount; storey++) {
    for (let index = 0; index < count; index++) {
      const [x, y, z] = [
        length * ((index + 0.5) / count - 0.5),
        0.09 + storey * STOREY_HEIGHT,
        distance + 0.008,
      ];
      if (hasDoor && storey === 0 && Math.abs(x) < 0.08) continue;
      mesh.addPolygon(
        [
          [x - 0.032, y, z],
          [x + 0.032, y, z],
          [x + 0.032, y + 0.09, z],
          [x - 0.032, y + 0.09, z],
        ],
        GLASS,
      );
    }
  }
}

export function addTower(
  mesh: MeshBuilder,
  sideCount: number,
  height: number,
  roofColor: string,
): void {
  mesh.addLathe(
    sideCount,
    [
      [0.17, 0],
      [0.15, height - 0.08],
      [0.19, height - 0.05],
      [0.19, height],
    ],
    WHITE,
  );
  mesh.addLathe(
    sideCount,
    [
      [0, height],
      [0.22, height],
      [0, height + 0.34],
    ],
    roofColor,
  );
  for (const degrees of [0, 90, 180, 270]) {
    const distance = 0.155 * Math.cos(Math.PI / sideCount);
    mesh
      .createFrame([0, 0, 0], degrees)
      .addBox([0, height - 0.24, distance], [0.05, 0.11, 0.016], GLASS);
  }
}

export function addWindmill(mesh: MeshBuilder): void {
  mesh.addLathe(
    8,
    [
      [0.16, 0],
      [0.11, 0.42],
    ],
    WHITE,
  );
  mesh.addLathe(
    8,
    [
      [0, 0.42],
      [0.14, 0.42],
      [0, 0.58],
    ],
    BRICK,
  );
  for (const [u, v] of [
    [1, 1],
    [-1, 1],
    [-1, -1],
    [1, -1],
  ]) {
    const sail = [
      [0.02, 0],
      [0.22, 0],
      [0.22, 0.06],
      [0.05, 0.06],
    ].map(([along, across]): Point => [u * along - v * across, 0.4 + v * along + u * across, 0.17]);
    mesh.addPolygon(sail, CREAM);
    mesh.addPolygon(sail.toReversed(), CREAM);
  }
}

export function addField(mesh: MeshBuilder, color: string): void {
  mesh.addBox([0, 0, 0], [0.62, 0.01, 0.58], '#a9794a');
  for (let row = -2; row <= 2; row++) mesh.addBox([0, 0, 0.11 * row], [0.56, 0.045, 0.07], color);
}

export function addBoat(mesh: MeshBuilder): void {
  const outline = [
    [0.17, 0],
    [0.06, -0.06],
    [-0.13, -0.05],
    [-0.13, 0.05],
    [0.06, 0.06],
  ];
  mesh.addRings(
    [0, 0.05].map((y) => outline.map(([x, z]): Point => [x * (0.8 + 4 * y), y, z * (0.6 + 8 * y)])),
    WOOD,
  );
  const sail: Point[] = [
    [-0.11, 0.08, 0.02],
    [0.07, 0.08, 0],
    [0.06, 0.34, 0],
  ];
  mesh.addPolygon(sail, WHITE);
  mesh.addPolygon(sail.toReversed(), WHITE);
}

/** A bridge along x. */
export function addBridge(mesh: MeshBuilder): void {
  mesh.addBox([0, -0.01, 0], [0.46, 0.03, 0.2], STONE);
  for (const z of [-0.1, 0.1]) mesh.addBox([0, -0.06, z], [0.42, 0.13, 0.03], WHITE);
}
