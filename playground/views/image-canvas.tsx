import { useLayoutEffect, useRef } from 'preact/hooks';

interface ImageCanvasProps {
  image: ImageData;
  /** A wider image is likely to be downscaled, so it is smoothed to prevent aliasing. */
  maxPixelatedWidth?: number;
}

export function ImageCanvas({ image, maxPixelatedWidth = 800 }: ImageCanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current?.getContext('2d')?.putImageData(image, 0, 0), [image]);
  return (
    <canvas
      ref={canvas}
      class={image.width > maxPixelatedWidth ? 'image-canvas smooth' : 'image-canvas'}
      width={image.width}
      height={image.height}
    />
  );
}
