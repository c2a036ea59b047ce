import * as three from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Vector } from '../../src/index.ts';
import type { Mesh } from '../../src/render/mesh.ts';
import { RenderScheduler } from './render-scheduler.ts';

const FIELD_OF_VIEW_DEGREES = 30;
/** From the camera's target toward the directional light. */
const LIGHT_DIRECTION = new three.Vector3(-0.35, 1, 0.8);
/** From the camera's target toward its initial position. */
const CAMERA_DIRECTION = new three.Vector3(1, 0.95, 1.15).normalize();

/** Voxel meshes with shadows on a transparent background, rendered only after a change. */
export class Scene {
  readonly camera = new three.PerspectiveCamera(FIELD_OF_VIEW_DEGREES);
  readonly controls: OrbitControls;
  readonly #renderer: three.WebGLRenderer;
  readonly #scene = new three.Scene();
  readonly #light = new three.DirectionalLight('#fff4e0', 2.1);
  readonly #meshMaterial = new three.MeshLambertMaterial({ vertexColors: true });
  readonly #pointMaterial = new three.PointsMaterial({ vertexColors: true });
  readonly #fog = new three.Fog('black');
  readonly #objects = new Map<string, three.Mesh | three.Points>();
  readonly #resizeObserver: ResizeObserver;
  readonly #scheduler = new RenderScheduler((resolution) => this.#render(resolution));

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new three.WebGLRenderer({ canvas, alpha: true, antialias: true });
    this.#renderer.shadowMap.enabled = true;
    this.#renderer.shadowMap.autoUpdate = false;
    this.#light.castShadow = true;
    this.#light.shadow.mapSize.setScalar(2048);
    this.#light.shadow.normalBias = 0.1;
    this.#scene.add(
      this.#light,
      this.#light.target,
      new three.HemisphereLight('#dfe8ff', '#a59cab', 1.9),
    );
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.maxPolarAngle = Math.PI / 2;
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener('change', () => this.#scheduler.requestMotionFrame());
    this.#resizeObserver = new ResizeObserver(() => {
      const { clientWidth, clientHeight } = canvas;
      this.#renderer.setSize(clientWidth, clientHeight, false);
      this.camera.aspect = clientWidth / clientHeight;
      this.camera.zoom = Math.min(1.25, this.camera.aspect);
      this.camera.updateProjectionMatrix();
      this.#scheduler.requestFrame();
    });
    this.#resizeObserver.observe(canvas);
  }

  /** Frames a volume of the given size, in voxels. */
  fitCamera([width, height, depth]: Vector): void {
    const radius = Math.hypot(width, height, depth) / 2;
    const distance = radius / Math.tan(three.MathUtils.degToRad(FIELD_OF_VIEW_DEGREES / 2));
    this.controls.target.set(width / 2, depth / 6, height / 2);
    this.camera.position
      .copy(this.controls.target)
      .addScaledVector(CAMERA_DIRECTION, 1.06 * distance);
    Object.assign(this.camera, { near: radius / 20, far: 40 * radius }).updateProjectionMatrix();
    this.#pointMaterial.size = radius / 45;
    this.#positionLight(radius);
    this.controls.update();
  }

  /** Sets up the camera for a world that is loaded within `radius`, and enables fog to hide its edge. */
  configureWorldCamera(radius: number): void {
    this.controls.target.set(0, 0, 0);
    this.camera.position.set(0.55, 0.62, 0.85).multiplyScalar(radius);
    Object.assign(this.camera, {
      fov: 40,
      near: radius / 50,
      far: 6 * radius,
    }).updateProjectionMatrix();
    Object.assign(this.controls, {
      minDistance: radius / 3,
      maxDistance: 2 * radius,
      maxPolarAngle: 1.3,
    });
    this.#scene.fog = this.#fog;
    this.controls.update();
  }

  /** Moves the camera horizontally along its heading, and returns its new target. */
  moveCameraForward(distance: number, radius: number): three.Vector3 {
    const { target } = this.controls;
    const offset = target.clone().sub(this.camera.position).setY(0).setLength(distance);
    target.add(offset);
    this.camera.position.add(offset);
    this.#fog.color.set(getComputedStyle(document.body).backgroundColor);
    this.#fog.near = this.controls.getDistance() + 0.25 * radius;
    this.#fog.far = this.#fog.near + 0.65 * radius;
    this.#positionLight(1.4 * radius);
    this.controls.update();
    return target;
  }

  /** Makes the shadow map cover `radius` around the camera's target. */
  #positionLight(radius: number): void {
    const { target, position, shadow } = this.#light;
    target.position.copy(this.controls.target);
    position.copy(target.position).addScaledVector(LIGHT_DIRECTION, 2 * radius);
    const [min, max] = [-radius, radius];
    Object.assign(shadow.camera, { left: min, bottom: min, right: max, top: max, far: 5 * max });
    shadow.camera.updateProjectionMatrix();
    this.#renderer.shadowMap.needsUpdate = true;
  }

  /** Adds or replaces the mesh called `name`, with its minimum corner at grid position `x`, `y`. */
  setMesh(name: string, { positions, normals, colors, indices }: Mesh, x = 0, y = 0): void {
    const geometry = new three.BufferGeometry()
      .setAttribute('position', new three.BufferAttribute(positions, 3))
      .setAttribute('normal', new three.BufferAttribute(normals, 3))
      .setAttribute('color', new three.BufferAttribute(colors, 4, true))
      .setIndex(new three.BufferAttribute(indices, 1));
    const mesh = new three.Mesh(geometry, this.#meshMaterial);
    mesh.castShadow = mesh.receiveShadow = true;
    mesh.position.set(x, 0, y);
    this.#setObject(name, mesh);
  }

  /** Replaces the point cloud. Each point has six floats: its position, then its color. */
  setPoints(points: Float32Array): void {
    const buffer = new three.InterleavedBuffer(points, 6);
    const geometry = new three.BufferGeometry()
      .setAttribute('position', new three.InterleavedBufferAttribute(buffer, 3, 0))
      .setAttribute('color', new three.InterleavedBufferAttribute(buffer, 3, 3));
    this.#setObject('points', new three.Points(geometry, this.#pointMaterial));
  }

  removeObject(name: string): void {
    this.#objects.get(name)?.removeFromParent().geometry.dispose();
    this.#objects.delete(name);
  }

  dispose(): void {
    this.#scheduler.dispose();
    this.#resizeObserver.disconnect();
    this.controls.dispose();
    this.#renderer.dispose();
    this.#renderer.forceContextLoss();
  }

  #setObject(name: string, object: three.Mesh | three.Points): void {
    this.removeObject(name);
    this.#objects.set(name, object);
    this.#scene.add(object);
    this.#renderer.shadowMap.needsUpdate = true;
    this.#scheduler.requestFrame();
  }

  #render(resolution: number): void {
    const pixelRatio = resolution * Math.min(2, devicePixelRatio);
    if (pixelRatio !== this.#renderer.getPixelRatio()) this.#renderer.setPixelRatio(pixelRatio);
    this.#renderer.render(this.#scene, this.camera);
    this.#renderer.domElement.dataset.triangles = String(this.#renderer.info.render.triangles);
  }
}
