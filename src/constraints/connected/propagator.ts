import { InputError, LimitError, parseEnum } from '../../core/errors.ts';
import { formatPoint } from '../../grid/vector.ts';
import type { Values } from '../../model/selection.ts';
import { describeValues } from '../../model/value-description.ts';
import type { Board } from '../../solver/board.ts';
import type { Constraint } from '../../solver/constraint.ts';
import type { Field } from '../../solver/field.ts';
import { getModuleParts } from '../board-modules.ts';
import { defineBuiltInConstraint } from '../built-in.ts';
import { ConnectivityGraph } from '../connectivity/connectivity-graph.ts';
import { ConnectivityWatcher } from '../connectivity/connectivity-watcher.ts';
import type { ConnectedDemand } from './check.ts';
import { ExitSides } from './exits.ts';
import { type ConnectedOptions, LOOP_MODES } from './options.ts';
import { ConnectedPropagator } from './search-propagator.ts';

/** The edges of a node are the bits of one integer. */
const MAX_DIRECTION_COUNT = 31;

const LOOP_DESCRIPTIONS = {
  any: '',
  none: ' with no cycle',
  everywhere: ' with every edge on a cycle',
};

/**
 * Requires the positions that hold `values` to form one connected component, in which neighbors
 * share a side.
 *
 * @example
 * connected(FLOOR);
 * connected('road', { points: [[0, 5], [63, 40]] });
 */
export function connected<T>(values: Values<T>, options: ConnectedOptions<T> = {}): Constraint<T> {
  const { points, exits } = options;
  const loops = parseEnum('loops', options.loops ?? 'any', LOOP_MODES);
  if (points && points.length < 2) {
    throw new InputError(
      `\`points\` must contain at least 2 positions; received ${points.length}.`,
      {
        code: 'invalid-constraint',
      },
    );
  }
  const subject = points ? `connects ${points.map(formatPoint).join(' and ')}` : 'forms one region';
  return defineBuiltInConstraint<T>({
    name: 'connected',
    description: `${describeValues(values)} ${subject}${LOOP_DESCRIPTIONS[loops]}`,
    createDemand: (resolveValues): ConnectedDemand<T> => ({
      connected: resolveValues(values),
      points,
      loops,
      exits,
    }),
    start(board) {
      const graph = createGraph(board, values, exits);
      const terminals = points?.map((point) => board.mapping.indexOf(point));
      for (const terminal of terminals ?? []) {
        if (board.includes(terminal)) board.limit(terminal, graph.nodes.selection, true);
        else board.fail(terminal);
      }
      const goal = { loops, terminals };
      return new ConnectivityWatcher(graph, goal, new ConnectedPropagator(graph, goal));
    },
  });
}

function createGraph<T>(board: Board<T>, values: Values<T>, exits: ConnectedOptions<T>['exits']) {
  const { topology, model, graph } = board;
  if (topology.directionCount > MAX_DIRECTION_COUNT) {
    throw new LimitError(
      `\`connected\` supports at most ${MAX_DIRECTION_COUNT} directions; the graph needs ` +
        `${topology.directionCount}. Reduce the number of edges at one cell.`,
    );
  }
  const nodes = board.watch(values);
  if (!exits) return new ConnectivityGraph(board, topology, nodes);
  const exitSides = new ExitSides(model.neighborhood, graph, getModuleParts(board));
  // Throws if a key is not the name of a value.
  if (typeof exits !== 'function') board.select(Object.keys(exits));
  const fieldsBySide = new Map<string, Field<T>>();
  const watchExits = (side: string) =>
    board.watch(
      (value) =>
        nodes.selection.isSelected[model.palette.indexOf(value)] &&
        exitSides.listExits(exits, value).includes(side),
    );
  const exitFields = exitSides.sides.map((side) =>
    fieldsBySide.getOrInsertComputed(side, watchExits),
  );
  return new ConnectivityGraph(board, topology, nodes, exitFields);
}
