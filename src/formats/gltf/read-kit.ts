import { InputError, LimitError } from '../../core/errors.ts';
import type { MeshModule } from '../../kit/mesh-module.ts';
import type { InputFile } from '../file.ts';
import { listMeshFiles } from './mesh-path.ts';
import type { ModuleReader } from './module-reader.ts';

/** Deriving sockets compares modules in pairs. */
const MAX_MODULE_COUNT = 2000;

/** The modules in glTF files and directories, each with a name that no other has. */
export async function readKitModules(
  inputs: readonly InputFile[],
  reader: ModuleReader,
): Promise<MeshModule[]> {
  const paths = inputs.flatMap((input) => {
    const files = listMeshFiles(input);
    if (files.length > 0) return files.map(({ path }) => path);
    // A missing file is reported as such.
    if (!input.entries()) input.bytes();
    throw new InputError('A mesh kit consists of .glb and .gltf files; found none here.', {
      code: 'invalid-sample',
      path: input.path,
    });
  });
  const distinctPaths = [...new Set(paths)];
  checkModuleCount(distinctPaths.length, inputs[0]);
  const modules = await reader.readKit(distinctPaths);
  checkModuleCount(modules.length, inputs[0]);
  const usedNames = new Set<string>();
  return modules.map((module) => {
    let { name } = module;
    for (let suffix = 2; usedNames.has(name); suffix++) name = `${module.name}~${suffix}`;
    usedNames.add(name);
    return { ...module, name };
  });
}

function checkModuleCount(count: number, { path }: InputFile): void {
  if (count <= MAX_MODULE_COUNT) return;
  throw new LimitError(
    `A kit may have at most ${MAX_MODULE_COUNT.toLocaleString('en')} modules; found ` +
      `${count.toLocaleString('en')}. Pass fewer files.`,
    { path },
  );
}
