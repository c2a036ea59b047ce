import { getExtension, type InputFile } from '../file.ts';
import { isArtFile, MESH_EXTENSIONS } from '../registry.ts';

/** A symbolic link can form a cycle of directories. */
const MAX_DIRECTORY_DEPTH = 8;

/** Splits `kit.glb` or `kit.glb#node`. Returns `undefined` if `path` names no glTF file. */
export function parseMeshPath(path: string): { file: string; node?: string } | undefined {
  if (!/\.(glb|gltf)#/i.test(path)) {
    return MESH_EXTENSIONS.includes(getExtension(path)) ? { file: path } : undefined;
  }
  const [, file, node] = /^(.*?\.(?:glb|gltf))#(.*)$/is.exec(path) ?? [];
  return { file, node };
}

/** Whether `input` is a glTF file, or a directory with more of them than images and voxel models. */
export function isMeshKit(input: InputFile): boolean {
  return listMeshFiles(input).length > (input.entries()?.filter(isArtFile).length ?? 0);
}

/** `input` if it is a glTF file, or else the glTF files in it and in its subdirectories. */
export function listMeshFiles(input: InputFile, depth = 0): InputFile[] {
  const entries = input.entries();
  if (!entries) return parseMeshPath(input.path) ? [input] : [];
  if (depth === MAX_DIRECTORY_DEPTH) return [];
  return entries.flatMap((entry) => listMeshFiles(entry, depth + 1));
}
