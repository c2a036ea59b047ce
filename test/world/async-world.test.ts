import { expect, test } from 'vitest';
import { authored, fromTable, InputError, Model } from '../../src/index.ts';
import { asyncWorld } from '../../src/node/threads.ts';
import { asyncWorld as browserAsyncWorld } from '../../src/world/async-world.ts';
import { world } from '../../src/world/world.ts';
import { matchError } from '../core/match-error.ts';
import { createColoringModel, createRange } from '../search/models.ts';

test.each([1, 3])('%d workers give the same values as one thread', async (workers) => {
  const options = { seed: 'moor', pins: [{ at: [-3, 4], value: 2 }] };
  const [localWorld, remoteWorld] = [
    world(createColoringModel(4), options),
    await asyncWorld(createColoringModel(4), { ...options, workers }),
  ];
  const corners = createRange(7).map((index) => [20 * index - 60, -index]);
  const chunks = await Promise.all(corners.map((corner) => remoteWorld.read(corner, [24, 17])));
  remoteWorld.close();
  expect(chunks).toEqual(corners.map((corner) => localWorld.read(corner, [24, 17])));
});

test('values that cannot be cloned keep their identity', async () => {
  const sprite = () => {};
  const { data } = fromTable({ weights: [1], allowed: { east: [[0]], south: [[0]] } });
  const remoteWorld = await asyncWorld(new Model({ ...data, values: [sprite] }));
  expect((await remoteWorld.read([0, 0], 1)).values[0]).toBe(sprite);
  remoteWorld.close();
});

test('a rejected pin arrives as an InputError that names the value', async () => {
  const model = authored({ tiles: ['sea', 'wall'], rules: [['sea', 'any', 'sea']] });
  const error = await asyncWorld(model, { pins: [{ at: [1, 2], value: 'wall' }] }).catch(
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error).toEqual(matchError('pin-rejected', '"wall" at 1,2'));
});

test('an invalid read affects no other, and close rejects the pending reads', async () => {
  const remoteWorld = await asyncWorld(createColoringModel(4));
  await expect(remoteWorld.read([0.5, 0], 4)).rejects.toThrow(matchError('out-of-bounds', '0.5,0'));
  expect((await remoteWorld.read([0, 0], 4)).size).toEqual([4, 4, 1]);
  const pending = [remoteWorld.read([0, 0], 500), remoteWorld.read([900, 0], 500)];
  remoteWorld.close();
  const reads = await Promise.allSettled([...pending, remoteWorld.read([0, 0], 1)]);
  expect(reads.map(({ reason }) => reason.message)).toEqual(
    Array(3).fill('The workers have been closed.'),
  );
});

test('the browser asyncWorld names the Node import when there are no web workers', async () => {
  await expect(browserAsyncWorld(createColoringModel(4))).rejects.toThrow(
    matchError('unsupported-feature', 'tilewave/node'),
  );
});

/** A deep Proxy, like the reactive state of Vue. */
const createReactive = (value) =>
  typeof value === 'object' && value !== null && !ArrayBuffer.isView(value)
    ? new Proxy(value, { get: (...args) => createReactive(Reflect.get(...args)) })
    : value;

test('read copies its arguments, so the caller can reuse them', async () => {
  const remoteWorld = await asyncWorld(createColoringModel(4));
  const [from, size, xs] = [
    [0, 0],
    [4, 4],
    [0, 16, 32, 48],
  ];
  const reads = xs.map((x) => {
    [from[0], size[1]] = [x, x + 1];
    return remoteWorld.read(from, size);
  });
  const chunks = await Promise.all(reads).finally(remoteWorld.close);
  const localWorld = world(createColoringModel(4));
  expect(chunks).toEqual(xs.map((x) => localWorld.read([x, 0], [4, x + 1])));
});

test('the model, the options and the arguments of read can be proxies', async () => {
  const model = createColoringModel(4);
  const options = { seed: 3, pins: [{ at: [1, 1], anyOf: [2] }] };
  const remoteWorld = await asyncWorld(createReactive(model), createReactive(options));
  const corners = [[0, 0], new Int32Array([8, 0]), [16, 0]];
  const reads = corners.map((from) =>
    remoteWorld.read(createReactive(from), createReactive([4, 3])),
  );
  const chunks = await Promise.all(reads).finally(remoteWorld.close);
  expect(chunks).toEqual(corners.map((from) => world(model, options).read(from, [4, 3])));
});

test('an argument that cannot be sent rejects only its own read, idle or queued', async () => {
  const remoteWorld = await asyncWorld(createColoringModel(4));
  const sizes = [() => 4, 4, () => 4, 4];
  const reads = await Promise.allSettled(sizes.map((size) => remoteWorld.read([0, 0], size)));
  remoteWorld.close();
  expect(reads.map(({ status }) => status)).toEqual([
    'rejected',
    'fulfilled',
    'rejected',
    'fulfilled',
  ]);
});
