import { expect, onTestFinished, test } from 'vitest';
import { InputError, LimitError } from '../../src/index.ts';
import { Pool, serveTasks } from '../../src/workers/pool.ts';

/** The rejection of a task that throws `error` on the other side of a message channel. */
function transferError(error) {
  const spawnInProcess = (onMessage) => {
    const { port1, port2 } = new MessageChannel();
    serveTasks(port2, async () => () => {
      throw error;
    });
    port1.on('message', onMessage);
    return { postMessage: (message) => port1.postMessage(message), terminate: () => port1.close() };
  };
  const pool = new Pool(spawnInProcess, 1, 'setup');
  onTestFinished(() => pool.close());
  return pool.runTask('task').catch((reason) => reason);
}

test.each([InputError, LimitError])('$name keeps its class and diagnostic', async (ErrorClass) => {
  const details = {
    code: 'size-mismatch',
    path: 'a.png',
    suggestion: { option: 'size', value: 8 },
  };
  const error = new ErrorClass('Message.', details);
  const received = await transferError(error);
  expect(received.constructor).toBe(ErrorClass);
  expect([received.diagnostic, received.message]).toEqual([error.diagnostic, error.message]);
});

test('an internal error keeps its name, stack and cause', async () => {
  const error = new TypeError('Outer.', { cause: new RangeError('Inner.') });
  const received = await transferError(error);
  expect(received).not.toBeInstanceOf(InputError);
  expect([received.name, received.stack]).toEqual(['TypeError', error.stack]);
  expect(received.cause.stack).toBe(error.cause.stack);
});

test('a thrown value that cannot be cloned still rejects the task', async () => {
  expect((await transferError(Symbol('thrown'))).message).toBe('Symbol(thrown)');
});
