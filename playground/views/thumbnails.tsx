import type { Thumbnail, ThumbnailList } from '../engine/tile-catalog.ts';
import { ImageCanvas } from './image-canvas.tsx';

interface ThumbnailsProps {
  list: ThumbnailList;
  selectedNames?: readonly string[];
  /** If present, each thumbnail is a button. */
  onSelect?(thumbnail: Thumbnail): unknown;
}

export function Thumbnails({ list, selectedNames, onSelect }: ThumbnailsProps) {
  const omittedCount = list.totalCount - list.thumbnails.length;
  return (
    <div class="thumbnails">
      {list.thumbnails.map((thumbnail) => {
        const { id, name, image } = thumbnail;
        return onSelect ? (
          <button
            key={id}
            type="button"
            class="thumbnail"
            title={name}
            aria-label={name}
            aria-pressed={selectedNames?.includes(name)}
            onClick={() => onSelect(thumbnail)}
          >
            <ImageCanvas image={image} />
          </button>
        ) : (
          <span key={id} class="thumbnail" role="img" title={name} aria-label={name}>
            <ImageCanvas image={image} />
          </span>
        );
      })}
      {omittedCount > 0 && <span class="omitted-count">+{omittedCount}</span>}
    </div>
  );
}
