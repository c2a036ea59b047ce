import { supported } from '../constraints/supported/propagator.ts';
import { InputError } from '../core/errors.ts';
import type { Extent, Point, Vector } from '../grid/vector.ts';
import { Model } from '../model/model.ts';
import { loadModel, type SavedModel, saveModel } from '../model/saved-model.ts';
import { Selection } from '../model/selection.ts';
import { describeValue } from '../model/value-description.ts';
import { type Port, serveTasks } from '../workers/pool.ts';
import { getPinValues, resolveSolidValues } from './block-requirements.ts';
import { World, type WorldOptions } from './world.ts';

// The protocol between an async world and its workers. Values, such as sprites, may not be
// cloneable, so a worker has a placeholder for each and replies with palette indices.

/** A function cannot be cloned, so the workers import `weight` from a module. */
export interface RemoteOptions<T> extends Omit<WorldOptions<T>, 'weight'> {
  /** The URL of a module whose default export is the `weight` option of `world`. */
  weight?: URL;
}

interface WorkerSetup {
  readonly savedModel: SavedModel;
  readonly options: Omit<WorldOptions<unknown>, 'pins' | 'constraints' | 'weight'>;
  readonly pins: readonly { at: Point; ids: readonly number[] }[];
  readonly solidIds?: readonly number[];
  readonly weightUrl?: string;
}

export interface RegionRequest {
  readonly from: Point;
  readonly size: Extent;
}

/** A region of a world, as the palette index of each value. */
export interface IndexedRegion {
  readonly size: Vector;
  readonly ids: Uint32Array;
}

export function createWorkerSetup<T>(
  { data }: Model<T>,
  { pins = [], constraints, weight, ...options }: RemoteOptions<T>,
): WorkerSetup {
  if (weight !== undefined && !(weight instanceof URL)) {
    throw new InputError(
      `\`weight\` must be the URL of a module whose default export is the function, because a ` +
        `function cannot be sent to a worker; received a value of type ${typeof weight}.`,
      { code: 'invalid-option' },
    );
  }
  // The argument may be a reactive Proxy, through which private fields cannot be read.
  const model = new Model(data);
  // `weight` receives the values themselves, which must then be plain data.
  const values = model.palette.values.map((value, id) =>
    weight ? value : { id, name: describeValue(value).replace(/^"|"$/g, '') },
  );
  const savedModel = saveModel(new Model({ ...model.data, values }));
  const listIds = ({ isSelected }: Selection<T>) =>
    [...isSelected.keys()].filter((id) => isSelected[id]);
  const indexedPins = pins.map((pin) => ({
    at: pin.at,
    ids: listIds(new Selection(model, getPinValues(pin))),
  }));
  const solidValues = resolveSolidValues(model, constraints);
  return {
    savedModel,
    options,
    pins: indexedPins,
    solidIds: solidValues && listIds(solidValues),
    weightUrl: weight?.href,
  };
}

/** Serves the reads of the thread that called `asyncWorld`. */
export function serveWorld(port: Port): void {
  serveTasks(port, async ({ savedModel, options, pins, solidIds, weightUrl }: WorkerSetup) => {
    const model = loadModel(savedModel);
    const getValues = (ids: readonly number[]) => ids.map((id) => model.palette.values[id]);
    const world = new World(model, {
      ...options,
      pins: pins.map(({ at, ids }) => ({ at, anyOf: getValues(ids) })),
      constraints: solidIds && [supported(getValues(solidIds))],
      weight: weightUrl && (await import(/* @vite-ignore */ weightUrl)).default,
    });
    return (request: RegionRequest) => readIndexedRegion(world, request);
  });
}

export function readIndexedRegion<T>(world: World<T>, request: RegionRequest): IndexedRegion {
  const idsByValue = new Map(world.model.palette.values.map((value, id) => [value, id]));
  const { size, values } = world.read(request.from, request.size);
  const ids = new Uint32Array(values.length);
  for (let index = 0; index < ids.length; index++) ids[index] = idsByValue.get(values[index]) ?? 0;
  return { size, ids };
}
