import type { Art } from '../../src/render/art.ts';
import { indexVolume } from '../../src/render/indexed-volume.ts';
import { buildMesh, type Mesh } from '../../src/render/mesh.ts';
import { toImageData } from './image-data.ts';

/** What a view displays: an image in 2D, or a mesh in 3D. */
export type Renderable = { image: ImageData; mesh?: never } | { mesh: Mesh; image?: never };

export function toRenderable(art: Art): Renderable {
  return art.depth > 1 ? { mesh: buildMesh(indexVolume(art)) } : { image: toImageData(art) };
}
