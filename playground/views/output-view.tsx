import type { Point } from '../../src/index.ts';
import type { Frame } from '../engine/session.ts';
import type { Thumbnail } from '../engine/tile-catalog.ts';
import { addStroke, player } from '../state/store.ts';
import { CandidateTooltip } from './candidate-tooltip.tsx';
import { ConflictMarkers } from './conflict-markers.tsx';
import { DiagnosticText } from './diagnostic-text.tsx';
import { formatCount } from './format-count.ts';
import { buildCellPath, Callout, GridView } from './grid-view.tsx';
import { MeshView } from './mesh-view.tsx';

export type Tool = 'inspect' | 'pin' | 'erase';

interface OutputViewProps {
  tool: Tool;
  paintValue: Thumbnail;
  /** The layer that `tool` works on. */
  z: number;
}

/** The current frame, with its pins, conflicts and diagnostics. */
export function OutputView({ tool, paintValue, z }: OutputViewProps) {
  const frame = player.frame.value as Frame;
  const { renderable, size, isOrthogonal, pins, failure } = frame;
  const rejection = tool === 'pin' ? frame.rejection : undefined;
  const toOutputPosition = ([x, y]: Point): Point => (size[2] > 1 ? [x, y, z] : [x, y]);
  const filterVisible = (positions: readonly Point[]) =>
    positions.filter((position) => isOrthogonal && (position[2] ?? 0) === z);
  const onDraw = (positions: Point[]) => {
    if (tool === 'pin') {
      addStroke({ pin: paintValue.name, at: positions.map(toOutputPosition) });
    } else {
      const [min, max] = positions;
      addStroke({ erase: min, size: [max[0] - min[0] + 1, max[1] - min[1] + 1, size[2]] });
    }
  };
  const renderTooltip = (position: Point) => (
    <CandidateTooltip player={player} position={toOutputPosition(position)} />
  );
  const brushes = {
    inspect: undefined,
    pin: { color: getCenterColor(paintValue.image) },
    erase: 'box',
  } as const;
  return (
    <div class={player.isLoading.value ? 'viewport stale' : 'viewport'}>
      {renderable.mesh ? (
        <MeshView label="Output" mesh={renderable.mesh} points={renderable.points} />
      ) : (
        <div
          class="output-container"
          style={{ '--aspect-ratio': renderable.image.width / renderable.image.height }}
        >
          <GridView
            label="Output"
            image={renderable.image}
            size={size}
            brush={isOrthogonal ? brushes[tool] : undefined}
            onDraw={onDraw}
            renderTooltip={isOrthogonal ? renderTooltip : undefined}
          >
            <path
              class="pins"
              d={filterVisible(pins.map(({ at }) => at))
                .map(([x, y]) => `M${x + 0.5} ${y + 0.5}h0`)
                .join('')}
            />
            <path
              class="rejected-pins"
              d={buildCellPath(filterVisible(rejection?.positions ?? []))}
            />
            {isOrthogonal && <ConflictMarkers frame={frame} z={z} />}
          </GridView>
          {rejection && (
            <Callout position={rejection.positions[0]} size={size}>
              <div role="alert">
                <b>{formatCount(rejection.positions.length, 'pin')} rejected</b>
                <DiagnosticText diagnostic={rejection.diagnostic} />
              </div>
            </Callout>
          )}
        </div>
      )}
      {failure && <DiagnosticText class="failure" role="alert" diagnostic={failure} />}
    </div>
  );
}

/** The CSS color of the center pixel. */
function getCenterColor({ data, width, height }: ImageData): string {
  const offset = 4 * ((height >> 1) * width + (width >> 1));
  return `rgb(${data.subarray(offset, offset + 3)})`;
}
