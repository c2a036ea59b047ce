import type { Neighborhood } from '../topology/neighborhood.ts';

/** Whether the directions are the sides of triangles or the labels of edges, which no grid has. */
export function requiresTopology({ labels, stagger }: Neighborhood): boolean {
  return labels !== undefined && !stagger;
}
