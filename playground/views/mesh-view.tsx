import { useEffect } from 'preact/hooks';
import type { Mesh } from '../../src/render/mesh.ts';
import { useScene } from './use-scene.ts';

interface MeshViewProps {
  label: string;
  mesh: Mesh;
  /** Markers for unassigned cells, in the layout of `Scene.setPoints`. */
  points?: Float32Array;
}

/** A voxel mesh with orbit controls. */
export function MeshView({ label, mesh, points }: MeshViewProps) {
  const { canvas, scene } = useScene();
  useEffect(() => scene?.fitCamera(mesh.size), [scene, String(mesh.size)]);
  useEffect(() => {
    scene?.setMesh('mesh', mesh);
    if (points) scene?.setPoints(points);
  }, [scene, mesh]);
  return <canvas ref={canvas} class="scene" aria-label={label} tabIndex={0} />;
}
