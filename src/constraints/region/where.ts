import type { Side } from '../../grid/side.ts';
import type { Extent, Point, Vector } from '../../grid/vector.ts';

/**
 * A region of the output: a position, a box, a side, or a predicate on positions. A box with no
 * depth extends through every layer from its corner upward.
 */
export type Where = Point | { from: Point; size: Extent } | Side | ((position: Vector) => boolean);
