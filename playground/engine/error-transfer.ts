import { type TransferHandler, transferHandlers } from 'comlink';
import type { Diagnostic } from '../../src/core/diagnostic.ts';
import { InputError } from '../../src/core/errors.ts';

/** Comlink wraps each thrown value in an object of this shape. */
interface ThrownValue {
  readonly value: unknown;
}

/**
 * Makes an `InputError` keep its diagnostic across the worker boundary; by default Comlink copies
 * only the name, message and stack. Both threads must call this before exchanging messages.
 */
export function registerErrorTransfer(): void {
  const fallback = transferHandlers.get('throw') as TransferHandler<ThrownValue, object>;
  const handler: TransferHandler<ThrownValue, { diagnostic?: Diagnostic }> = {
    canHandle: fallback.canHandle,
    serialize: (thrown) =>
      thrown.value instanceof InputError
        ? [{ diagnostic: thrown.value.diagnostic }, []]
        : fallback.serialize(thrown),
    deserialize(serialized) {
      const { diagnostic } = serialized;
      if (diagnostic) throw new InputError(diagnostic.message, diagnostic);
      return fallback.deserialize(serialized);
    },
  };
  transferHandlers.set('throw', handler);
}
