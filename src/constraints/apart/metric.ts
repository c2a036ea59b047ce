import { findCellShape } from '../../topology/cell-neighborhood.ts';
import type { Neighborhood } from '../../topology/neighborhood.ts';

/** Whether distances count the edges of a shortest path, as on hexagons and graphs. */
export function isStepMetric(neighborhood: Neighborhood, graph: object | undefined): boolean {
  return graph !== undefined || findCellShape(neighborhood)?.staggerAxis !== undefined;
}
