import { Color, Triangle, Vector3 } from 'three';
import { Random } from '../../src/core/random.ts';
import { Grid } from '../../src/index.ts';
import { TRANSPARENT } from '../../src/render/color.ts';

const COLORS = { '.': TRANSPARENT, r: '#ff0000', g: '#00ff00', k: '#000000', w: '#0000ff80' };

/** Each argument is a layer, bottom first, whose rows of `COLORS` keys are separated by `/`. */
export const createVolume = (...layers) =>
  Grid.fromLayers(layers.map((layer) => layer.split('/'))).map((symbol) => COLORS[symbol]);

export function createRandomVolume(size, symbols = '..rgk') {
  const random = new Random(1);
  return Grid.from(size, () => COLORS[symbols[random.nextInt(symbols.length)]]);
}

/** The surface area of a three.js scene, grouped by color, normal and plane offset. */
export function measureFaceAreas(scene) {
  const areas = {};
  scene.updateMatrixWorld(true);
  scene.traverse(({ geometry, matrixWorld }) => {
    if (!geometry) return;
    const { index, attributes } = geometry.clone().applyMatrix4(matrixWorld);
    for (let offset = 0; offset < index.count; offset += 3) {
      const triangle = new Triangle().setFromAttributeAndIndices(
        attributes.position,
        ...index.array.slice(offset, offset + 3),
      );
      const color = new Color().fromBufferAttribute(attributes.color, index.getX(offset));
      const normal = triangle.getNormal(new Vector3()).round();
      const planeOffset = Math.round(normal.dot(triangle.a));
      const key = `#${color.getHexString()} facing ${normal.toArray()} at ${planeOffset}`;
      areas[key] = (areas[key] ?? 0) + triangle.getArea();
    }
  });
  return areas;
}
