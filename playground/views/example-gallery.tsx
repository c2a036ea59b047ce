import { EXAMPLES, getThumbnailUrl, loadExample } from '../state/examples.ts';
import { currentProject, openProject, showError } from '../state/store.ts';
import { Section } from './controls.tsx';

export function ExampleGallery() {
  const openPaths = Object.keys(currentProject.value?.files ?? {});
  return (
    <Section title="Examples" subtitle="or drop your own files">
      <div class="gallery">
        {EXAMPLES.map((example) => (
          <button
            key={example.title}
            type="button"
            aria-pressed={openPaths.some((path) => path.startsWith(example.path))}
            onClick={() => loadExample(example).then(openProject, showError)}
          >
            <img src={getThumbnailUrl(example)} alt="" />
            {example.title}
          </button>
        ))}
      </div>
    </Section>
  );
}
