import { InputError } from '../../core/errors.ts';
import { getBaseName, getExtension, type InputFile } from '../file.ts';
import { mapPaths } from './paths.ts';
import {
  type Layer,
  type LayerDefinition,
  LEVEL_SCHEMA,
  type Level,
  PROJECT_SCHEMA,
  type Project,
  readValidatedJson,
  type Tileset,
  type World,
} from './schema.ts';

/** A project with its external levels inlined. */
export interface LoadedProject {
  readonly project: Project;
  /** The project file, against which relative paths resolve. */
  readonly baseFile: InputFile;
  /** The levels that the input file denotes: all of them, or only the one in a `.ldtkl` file. */
  readonly levels: readonly Level[];
}

/** Reads a project file, or the project to which a level file belongs. */
export function loadProject(file: InputFile): LoadedProject {
  const inputLevel =
    getExtension(file.path) === '.ldtkl' ? readValidatedJson(file, LEVEL_SCHEMA) : undefined;
  // The external levels of `Game.ldtk` are in the directory `Game`.
  const baseFile = inputLevel
    ? file.openSibling(`../${getBaseName(file.openSibling('.').path)}.ldtk`)
    : file;
  const project = readValidatedJson(baseFile, PROJECT_SCHEMA);
  for (const world of listWorlds(project)) {
    world.levels = world.levels.map((level) =>
      level.externalRelPath
        ? readValidatedJson(baseFile.openSibling(level.externalRelPath), LEVEL_SCHEMA)
        : level,
    );
  }
  mapPaths([project, inputLevel], (path) => {
    baseFile.openSibling(path).markReferenced?.();
    return path;
  });
  const levels = inputLevel ? [inputLevel] : listLevels(project);
  if (levels.length === 0) {
    throw new InputError('The project has no levels; expected at least one. Create one in LDtk.', {
      code: 'invalid-sample',
      path: file.path,
    });
  }
  return { project, baseFile, levels };
}

/** A single-world project stores the world's keys at its top level, and so acts as the world. */
export function listWorlds(project: Project): World[] {
  return project.worlds?.length ? project.worlds : [project];
}

/** The world to which a generated level is added. */
export function getLastWorld(project: Project): World {
  return project.worlds?.at(-1) ?? project;
}

export function listLevels(project: Project): Level[] {
  return listWorlds(project).flatMap(({ levels }) => levels);
}

export function getLayerDefinition({ defs }: Project, layer: Layer): LayerDefinition {
  const definition = defs.layers.find(({ uid }) => uid === layer.layerDefUid);
  if (definition) return definition;
  throw new InputError(
    `Layer "${layer.__identifier}" has layerDefUid ${layer.layerDefUid}, which the project does not define.`,
    { code: 'malformed-file' },
  );
}

export function findTileset({ defs }: Project, layer: Layer): Tileset | undefined {
  return defs.tilesets.find(({ uid }) => uid === layer.__tilesetDefUid);
}

/** The column and row of tile `id` in its tile sheet. */
export function getTileGridPosition({ __cWid: columnCount }: Tileset, id: number): number[] {
  return [id % columnCount, Math.floor(id / columnCount)];
}

/** The top-left pixel of tile `id` in its tile sheet. */
export function getTilePixelPosition(tileset: Tileset, id: number): number[] {
  const { padding, tileGridSize, spacing } = tileset;
  return getTileGridPosition(tileset, id).map(
    (coordinate) => padding + coordinate * (tileGridSize + spacing),
  );
}
