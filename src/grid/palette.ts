import { Grid } from './grid.ts';

/**
 * Interns values, assigning ids in insertion order. Primitives are compared by SameValueZero (NaN
 * equals itself, and 0 equals -0). Arrays, grids and plain objects are compared structurally, and
 * other objects by identity.
 */
export class Palette<T> {
  /** The distinct values, indexed by id. */
  readonly values: T[] = [];
  readonly #ids = new Map<unknown, number>();
  /** The id of each object in `values`, keyed by its equivalence class. */
  readonly #idsByClass = new Map<number, number>();
  /** The equivalence class of every value visited, at any depth. Equal values share a class. */
  readonly #classes = new Map<unknown, number>();
  /** The equivalence class of each container, keyed by the classes of its components. */
  readonly #classesByKey = new Map<string, number>();

  constructor(values: Iterable<T> = []) {
    for (const value of values) this.add(value);
  }

  /** Returns the id of `value`, adding it if it is absent. */
  add(value: T): number {
    let id = this.#ids.get(value);
    if (id === undefined) {
      id = this.indexOf(value);
      if (id < 0) id = this.values.push(value) - 1;
      this.#ids.set(value, id);
      if (isObject(value)) this.#idsByClass.set(this.#getClass(value), id);
    }
    return id;
  }

  /** The id of `value`, or -1 if it is absent. */
  indexOf(value: T): number {
    return (
      (isObject(value) ? this.#idsByClass.get(this.#getClass(value)) : this.#ids.get(value)) ?? -1
    );
  }

  #getClass(value: unknown): number {
    const cachedClass = this.#classes.get(value);
    if (cachedClass !== undefined) return cachedClass;
    // Stored before the recursion, so that it terminates on a cyclic value.
    const newClass = this.#classes.size;
    this.#classes.set(value, newClass);
    const key = listComponents(value)
      ?.map((component) => this.#getClass(component))
      .join();
    if (key === undefined) return newClass;
    const valueClass = this.#classesByKey.getOrInsert(key, newClass);
    this.#classes.set(value, valueClass);
    return valueClass;
  }
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** The type tag and components of a container, or `undefined` if `value` is not one. */
function listComponents(value: unknown): unknown[] | undefined {
  if (!isObject(value)) return undefined;
  if (value instanceof Grid) return ['grid', ...value.size, ...value.values];
  if (Array.isArray(value) || (ArrayBuffer.isView(value) && Symbol.iterator in value)) {
    return ['list', ...(value as Iterable<unknown>)];
  }
  if (Object.getPrototypeOf(value) !== Object.prototype) return undefined;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return ['record', ...entries.flat()];
}
