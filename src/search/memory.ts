import { LimitError } from '../core/errors.ts';
import type { CompiledRules } from './propagation/compiled-rules.ts';

const MAX_MEMORY_BYTES = 2_000_000_000;
const COHERENCE_BYTES_PER_CELL = 4;
const REFINEMENT_BYTES_PER_CELL = 22;

/** The approximate memory per cell, for the wave, the root state and the output. */
export function estimateBytesPerCell({ directionCount }: CompiledRules): number {
  return 4 * directionCount + 28;
}

/** Throws a `LimitError` if a search of `cellCount` cells would exceed the memory limit. */
export function checkMemory(
  rules: CompiledRules,
  cellCount: number,
  synthesis?: { readonly coherence: number; readonly passCount: number },
): void {
  const synthesisBytes =
    (synthesis?.coherence ? COHERENCE_BYTES_PER_CELL : 0) +
    (synthesis?.passCount ? REFINEMENT_BYTES_PER_CELL : 0);
  const bytes = cellCount * (estimateBytesPerCell(rules) + synthesisBytes);
  if (bytes <= MAX_MEMORY_BYTES) return;
  throw new LimitError(
    `${cellCount.toLocaleString('en')} cells need about ` +
      `${(bytes / 1e9).toFixed(1)} GB of memory; the limit is ${MAX_MEMORY_BYTES / 1e9} GB. ` +
      'Reduce `size`.',
  );
}
