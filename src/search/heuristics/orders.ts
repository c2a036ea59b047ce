import type { Random } from '../../core/random.ts';
import { TIE_BREAK_NOISE } from '../parameters.ts';
import type { CellOrder } from './cell-order.ts';
import { computeEntropy } from './entropy.ts';
import { FrontOrder, type OrderContext } from './front-order.ts';
import { HeapOrder } from './heap-order.ts';

export const ORDERS = ['auto', 'fewest', 'entropy', 'scanline'] as const;

/** The name of a cell order: along a front, by domain size, by entropy or by cell index. */
export type Order = (typeof ORDERS)[number];

export function createOrder(order: Order, random: Random, context: OrderContext): CellOrder {
  if (order === 'auto') return new FrontOrder(context);
  const { wave } = context;
  if (order === 'scanline') return new HeapOrder(wave, (cell) => cell);
  if (order === 'fewest') {
    return new HeapOrder(
      wave,
      (cell) => wave.getDomainSize(cell) + TIE_BREAK_NOISE * random.next(),
    );
  }
  const { targetFrequencies, tileCount } = wave.rules;
  const fullDomainEntropy = computeEntropy([...targetFrequencies.keys()], targetFrequencies);
  const getEntropy = (cell: number) =>
    wave.getDomainSize(cell) === tileCount
      ? fullDomainEntropy
      : computeEntropy(wave.listCandidates(cell), targetFrequencies);
  return new HeapOrder(wave, (cell) => getEntropy(cell) + TIE_BREAK_NOISE * random.next());
}
