import type { Art } from './art.ts';

/** An image unchanged, or the isometric projection of a volume, whose renderer loads on demand. */
export async function renderPreview(art: Art): Promise<Art> {
  return art.depth === 1 ? art : (await import('./isometric.ts')).isometric(art);
}
