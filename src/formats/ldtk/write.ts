import { getBaseName, type OutputFile, removeExtension, type Target } from '../file.ts';
import { mapPaths } from './paths.ts';
import { getLastWorld, type LoadedProject, listWorlds } from './project.ts';
import type { Level, Project } from './schema.ts';

/**
 * The files of a copy of the project at `target`, with `newLevel` appended to its last world. If
 * the project has external levels, each level is written to a separate file.
 */
export function serializeProject(
  { project, baseFile }: LoadedProject,
  newLevel: Level,
  target: Target,
): OutputFile[] {
  const rebasePath = (path: string) => target.getRelativePath(baseFile.openSibling(path).path);
  const copy = mapPaths({ ...project, nextUid: newLevel.uid + 1 }, rebasePath) as Project;
  getLastWorld(copy).levels.push(mapPaths(newLevel, rebasePath) as Level);
  const levelFiles: OutputFile[] = [];
  const levelDirectory = removeExtension(target.path);
  for (const world of copy.externalLevels ? listWorlds(copy) : []) {
    world.levels = world.levels.map((level) => {
      const fileName = `${level.identifier.replace(/\W/g, '_')}.ldtkl`;
      levelFiles.push({ path: `${levelDirectory}/${fileName}`, data: JSON.stringify(level) });
      const externalRelPath = `${getBaseName(levelDirectory)}/${fileName}`;
      return { ...level, __header__: undefined, layerInstances: null, externalRelPath };
    });
  }
  return [{ path: target.path, data: JSON.stringify(copy) }, ...levelFiles];
}
