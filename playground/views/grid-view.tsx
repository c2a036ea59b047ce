import type { ComponentChildren, TargetedKeyboardEvent, TargetedPointerEvent } from 'preact';
import { useState } from 'preact/hooks';
import { clamp } from '../../src/core/clamp.ts';
import type { Point, Vector } from '../../src/index.ts';
import { ImageCanvas } from './image-canvas.tsx';

interface GridViewProps {
  label: string;
  image: ImageData;
  /** In cells. */
  size: Vector;
  /** What a drag draws: a freehand stroke in a CSS color, or a box. */
  brush?: { color: string } | 'box';
  /** Receives the distinct positions of a freehand stroke, or a box's minimum and maximum corners. */
  onDraw?(positions: Point[]): void;
  /** Renders the callout for the cell under the cursor. Unused while there is a `brush`. */
  renderTooltip?(position: Point): ComponentChildren;
  /** SVG overlays, in cell coordinates. */
  children?: ComponentChildren;
}

export const ARROW_KEY_OFFSETS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** In cells. */
const SHIFT_KEY_STRIDE = 8;

/** An image of a grid, with a cell cursor and a brush that take pointer and keyboard input. */
export function GridView(props: GridViewProps) {
  const { label, image, size, brush, onDraw, renderTooltip, children } = props;
  const [width, height] = size;
  const [storedCursor, setCursor] = useState<Point>();
  /** The positions of the stroke in progress. Empty between strokes. */
  const [stroke, setStroke] = useState<Point[]>([]);
  const clampToGrid = ([x, y]: Point): Point => [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
  // `size` may have decreased since the cursor was stored.
  const cursor = storedCursor && clampToGrid(storedCursor);

  const getEventPosition = (event: TargetedPointerEvent<HTMLElement>) => {
    const bounds = event.currentTarget.getBoundingClientRect();
    const x = (event.clientX - bounds.left) / bounds.width;
    const y = (event.clientY - bounds.top) / bounds.height;
    return clampToGrid([Math.floor(x * width), Math.floor(y * height)]);
  };
  const moveCursor = (position: Point) => {
    setCursor((previous) => (String(previous) === String(position) ? previous : position));
    setStroke((positions) => {
      const last = positions.at(-1);
      return last ? [...positions, ...rasterizeLine(last, position)] : positions;
    });
  };
  const finishStroke = () => {
    const distinct = [...new Map(stroke.map((position) => [String(position), position])).values()];
    if (stroke.length > 0) onDraw?.(brush === 'box' ? getBoxCorners(stroke) : distinct);
    setStroke([]);
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLElement>) => {
    const [x, y] = cursor ?? [width >> 1, height >> 1];
    const offset = ARROW_KEY_OFFSETS[event.key];
    const stride = event.shiftKey ? SHIFT_KEY_STRIDE : 1;
    if (offset) moveCursor(clampToGrid([x + stride * offset[0], y + stride * offset[1]]));
    else if (event.key === 'Escape') setStroke([]);
    else if (event.key !== 'Enter' || !brush) return;
    else if (stroke.length > 0) finishStroke();
    else setStroke([[x, y]]);
    event.preventDefault();
  };

  const [min, max] = brush === 'box' && stroke.length > 0 ? getBoxCorners(stroke) : [];
  return (
    <div
      class={brush ? 'grid-view editable' : 'grid-view'}
      style={{ '--aspect-ratio': image.width / image.height }}
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the element handles arrow keys and Enter
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDown={(event) => {
        setCursor(getEventPosition(event));
        if (!brush || event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setStroke([getEventPosition(event)]);
      }}
      onPointerMove={(event) => moveCursor(getEventPosition(event))}
      onPointerUp={finishStroke}
      onPointerCancel={() => setStroke([])}
      onPointerLeave={({ pointerType }) => pointerType === 'touch' || setCursor(undefined)}
      onBlur={() => setCursor(undefined)}
    >
      <ImageCanvas image={image} />
      <svg viewBox={`0 0 ${width} ${height}`} preserveAspectRatio="none" aria-hidden="true">
        {children}
        {typeof brush === 'object' && <path d={buildCellPath(stroke)} fill={brush.color} />}
        {min && max && (
          <path class="selection-box" d={`M${min}H${max[0] + 1}V${max[1] + 1}H${min[0]}z`} />
        )}
        {cursor && <path class="cursor" d={buildCellPath([cursor])} />}
      </svg>
      {cursor && renderTooltip && !brush && (
        <Callout position={cursor} size={size}>
          {renderTooltip(cursor)}
        </Callout>
      )}
    </div>
  );
}

interface CalloutProps {
  position: Point;
  /** The size of the grid, in cells. */
  size: Vector;
  children: ComponentChildren;
}

/** A popover anchored to a cell, above or below it, whichever side has more space. */
export function Callout({ position, size, children }: CalloutProps) {
  const [x, y] = [0, 1].map((axis) => ((position[axis] ?? 0) + 0.5) / size[axis]);
  return (
    <div class="callout" style={{ '--x': x, '--y': y, '--is-above': Number(y > 0.5) }}>
      {children}
    </div>
  );
}

/** SVG path data with a unit square at each of `positions`. */
export function buildCellPath(positions: readonly Point[]): string {
  return positions.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join('');
}

/** The positions on a line, excluding `from` and including `to`. */
function rasterizeLine(from: Point, to: Point): Point[] {
  const [deltaX, deltaY] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.max(Math.abs(deltaX), Math.abs(deltaY));
  return Array.from({ length }, (_, index) => [
    from[0] + Math.round((deltaX * (index + 1)) / length),
    from[1] + Math.round((deltaY * (index + 1)) / length),
  ]);
}

/** The minimum and maximum corners, both inclusive, of the box spanned by the ends of `stroke`. */
function getBoxCorners(stroke: Point[]): Point[] {
  const [first, last] = [stroke[0], stroke[stroke.length - 1]];
  return [Math.min, Math.max].map((bound) => [bound(first[0], last[0]), bound(first[1], last[1])]);
}
