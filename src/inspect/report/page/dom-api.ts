import type { Dom, ElementsByTag } from './dom-types.ts';

declare const document: Dom<'Document'>;

type Tag = keyof ElementsByTag;

/** Markup properties are excluded, so that a name from the input is never parsed as HTML. */
type ElementProperties<T extends Tag> = Partial<
  Omit<ElementsByTag[T], 'style' | 'innerHTML' | 'outerHTML'>
> & { style?: string };

export type DomApi = ReturnType<typeof createDomApi>;

/** The DOM operations that the sections of the page share. */
export function createDomApi() {
  return {
    /** The element with tag `tag` and id `id`, which must exist in the markup of the report. */
    getElement<T extends Tag>(tag: T, id: string): ElementsByTag[T] {
      return document.querySelector(`${tag}#${id}`) as ElementsByTag[T];
    },

    /** Creates an element. String children become text nodes. */
    createElement<T extends Tag>(
      tag: T,
      properties: ElementProperties<T> | null,
      ...children: (string | Dom<'Node'>)[]
    ): ElementsByTag[T] {
      const element = document.createElement(tag);
      element.append(...children);
      return Object.assign(element, properties) as ElementsByTag[T];
    },

    /** Resizes `canvas`, which clears it, and returns its 2D context. */
    resetCanvas(canvas: Dom<'HTMLCanvasElement'>, width: number, height: number) {
      canvas.width = width;
      canvas.height = height;
      return canvas.getContext('2d') as Dom<'CanvasRenderingContext2D'>;
    },

    /** The column and row under the pointer, when the event's target is divided into a grid. */
    getPointerCell(event: Dom<'MouseEvent'>, columnCount: number, rowCount: number) {
      const { clientWidth, clientHeight } = event.target as Dom<'Element'>;
      const quantize = (fraction: number, count: number) =>
        Math.max(0, Math.min(count - 1, Math.floor(fraction * count)));
      return [
        quantize(event.offsetX / clientWidth, columnCount),
        quantize(event.offsetY / clientHeight, rowCount),
      ] as const;
    },
  };
}
