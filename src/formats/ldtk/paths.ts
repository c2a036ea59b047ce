import { isFieldType } from './field-type.ts';

/** The keys that hold most of a level's data. They contain no paths, so they are not traversed. */
const CELL_DATA_KEYS = new Set(['intGridCsv', 'gridTiles', 'autoLayerTiles']);

/**
 * A deep copy of `value` with `convertPath` applied to every path.
 *
 * @param isPath Whether `value` is a path or a container of paths.
 */
export function mapPaths(
  value: unknown,
  convertPath: (path: string) => string,
  isPath = false,
): unknown {
  if (typeof value === 'string') return isPath && value ? convertPath(value) : value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => mapPaths(item, convertPath, isPath));
  const isPathField = '__type' in value && isFieldType(value.__type, 'FilePath');
  const entries = Object.entries(value).map(([key, child]) => {
    const isChildPath =
      /relPath$/i.test(key) ||
      (isPathField && ['__value', 'realEditorValues', 'defaultOverride'].includes(key)) ||
      (isPath && key === 'params');
    return [key, CELL_DATA_KEYS.has(key) ? child : mapPaths(child, convertPath, isChildPath)];
  });
  return Object.fromEntries(entries);
}
