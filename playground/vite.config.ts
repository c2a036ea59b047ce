import { defineConfig } from 'vite';

const rolldownOptions = {
  // The playground statically imports some modules that the library imports dynamically.
  checks: { ineffectiveDynamicImport: false },
  // glTF-Transform imports these on demand, in a class that is not used.
  external: ['node:fs', 'node:path'],
};

export default defineConfig({
  // Relative URLs let the site be served from any directory.
  base: './',
  logLevel: 'warn',
  worker: { format: 'es', rolldownOptions },
  build: {
    outDir: '../dist/playground',
    emptyOutDir: true,
    rolldownOptions,
    target: 'esnext',
    assetsInlineLimit: (path) => /\.(png|webp)$/.test(path),
    // three.js is a single large chunk, which only the 3D views load.
    chunkSizeWarningLimit: 700,
    license: { fileName: 'licenses.txt' },
  },
});
