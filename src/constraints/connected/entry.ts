import {
  addDescription,
  defineEnum,
  defineList,
  defineObject,
  defineRecord,
} from '../../core/value-type.ts';
import { CELL_SIDES } from '../../grid/cell-shape.ts';
import { NAMES, POINT } from '../field-types.ts';
import { LOOP_MODES } from './options.ts';

/** Separate from the definition, so that the option table can import it without the propagator. */
export const CONNECTED_ENTRY = defineObject(
  { connected: addDescription(NAMES, 'The values that form one connected component.') },
  {
    points: addDescription(defineList(POINT), 'Only these positions must be connected.'),
    exits: addDescription(
      defineRecord(defineList(defineEnum(CELL_SIDES))),
      'The open sides of each tile.',
    ),
    loops: addDescription(
      defineEnum(LOOP_MODES),
      'Whether edges may, must not or must be on cycles.',
    ),
  },
);
