import type { Vector } from '../grid/vector.ts';

/** One way in which an output is invalid. */
export interface Violation {
  readonly kind: 'size' | 'pin' | 'window' | 'border' | 'pair' | 'module' | 'constraint';
  readonly at?: Vector;
  readonly message: string;
}
