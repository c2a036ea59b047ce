import { formatSize } from '../../src/grid/vector.ts';
import type { ProjectSummary } from '../engine/session.ts';
import { Section } from './controls.tsx';
import { formatCount } from './format-count.ts';
import { ImageCanvas } from './image-canvas.tsx';
import { MeshView } from './mesh-view.tsx';
import { SampleEditor } from './sample-editor.tsx';
import { Thumbnails } from './thumbnails.tsx';

const MAX_THUMBNAIL_COUNT = 48;

/** The model's input: its first sample, or else its tiles. */
export function SamplePanel({ summary }: { summary: ProjectSummary }) {
  const { sample, editableSample, values, tileCount } = summary;
  if (!sample) {
    const thumbnails = values.slice(0, MAX_THUMBNAIL_COUNT);
    return (
      <Section title="Tiles" subtitle={formatCount(tileCount, 'tile')}>
        <Thumbnails list={{ thumbnails, totalCount: tileCount }} />
      </Section>
    );
  }
  return (
    <Section title="Sample" subtitle={editableSample ? 'Draw on it' : formatSize(sample.size)}>
      {editableSample ? (
        <SampleEditor key={editableSample.path} {...editableSample} />
      ) : (
        <div class="sample">
          {sample.mesh ? (
            <MeshView label="Sample" mesh={sample.mesh} />
          ) : (
            <ImageCanvas image={sample.image} maxPixelatedWidth={280} />
          )}
        </div>
      )}
    </Section>
  );
}
