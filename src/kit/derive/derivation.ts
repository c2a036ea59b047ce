import type { SocketSet } from '../../model/author/sockets.ts';
import type { CellSize } from '../mesh-kit.ts';
import type { PlannedTile } from '../planning/tile-roles.ts';

export type DerivedTile = PlannedTile & { art?: string };

/** A socket set whose art is meshes, as a recipe states it. */
export interface DerivedSockets extends Omit<SocketSet, 'tiles'> {
  cellSize: CellSize;
  networks?: readonly string[];
  tiles: Record<string, DerivedTile>;
}

export interface Derivation {
  readonly sockets: DerivedSockets;
  /** Pairs in a stacked set that its labels cannot express, as for the option `allow`. */
  readonly allow?: readonly (readonly [readonly string[], 'up', string | readonly string[]])[];
}
