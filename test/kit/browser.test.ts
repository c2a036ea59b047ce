import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { executablePath, launchBrowser } from '../../scripts/browser.ts';
import { createRoadKit, encodeKit, generateFile } from './fixtures.ts';

const PAGE = `<script type="importmap">{ "imports": { "three": "/three/build/three.module.js" } }</script>`;

/** Draws the scene from above with back faces culled, and counts the pixels of each hue. */
const SCRIPT = `(async () => {
  const THREE = await import('three');
  const { GLTFLoader } = await import('/three/examples/jsm/loaders/GLTFLoader.js');
  const { scene } = await new GLTFLoader().loadAsync('/scene.glb');
  scene.add(new THREE.AmbientLight('white', 1), new THREE.DirectionalLight('white', 3));
  scene.traverse(({ material }) => material && (material.metalness = 0));
  const camera = new THREE.OrthographicCamera(-3.5, 3.5, 3.5, -3.5, 0, 5.05);
  camera.position.set(4.5, 5, 4);
  camera.rotation.x = -Math.PI / 2;
  const renderer = new THREE.WebGLRenderer({ alpha: true });
  renderer.setSize(200, 200);
  renderer.render(scene, camera);
  const [context, pixels] = [renderer.getContext(), new Uint8Array(4 * 200 * 200)];
  context.readPixels(0, 0, 200, 200, context.RGBA, context.UNSIGNED_BYTE, pixels);
  const counts = { empty: 0, grass: 0, house: 0, road: 0 };
  for (let offset = 0; offset < pixels.length; offset += 4) {
    const [red, green, , alpha] = pixels.subarray(offset, offset + 4);
    counts[alpha === 0 ? 'empty' : green > 1.5 * red ? 'grass' : red > 1.5 * green ? 'house' : 'road']++;
  }
  return counts;
})()`;

test.skipIf(!executablePath && !process.env.CI)(
  "three's loader draws a textured scene with mirrored modules, and no gaps",
  async () => {
    const contents = await encodeKit(createRoadKit(6), { coloring: 'atlas' });
    const { sockets } = (await generateFile(contents)).inputs;
    const tiles = { ...sockets.tiles, house: { ...sockets.tiles.house, symmetry: 'all' } };
    const { data, grid } = await generateFile(
      contents,
      { size: 10 },
      { sockets: { ...sockets, tiles } },
    );
    expect(grid.values.filter(({ mirrored }) => mirrored).length).toBeGreaterThan(4);
    await using browser = await launchBrowser();
    const page = await browser.newPage();
    await page.route('http://localhost/**', (route) => {
      const { pathname } = new URL(route.request().url());
      if (pathname === '/scene.glb') return route.fulfill({ body: Buffer.from(data) });
      if (!pathname.startsWith('/three/'))
        return route.fulfill({ contentType: 'text/html', body: PAGE });
      return route.fulfill({
        contentType: 'text/javascript',
        body: readFileSync(`node_modules${pathname}`),
      });
    });
    await page.goto('http://localhost/');
    const { empty, grass, house, road } = await page.evaluate(SCRIPT);
    // The far plane is above the undersides, so a module that is inside out leaves a hole.
    expect(empty).toBeLessThan(20);
    expect(grass).toBeGreaterThan(20_000);
    expect(Math.min(house, road)).toBeGreaterThan(300);
  },
  60_000,
);
