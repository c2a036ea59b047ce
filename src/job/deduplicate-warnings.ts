import { formatDiagnostic, type Warn } from '../core/diagnostic.ts';

/** Wraps `warn` so that it receives each distinct diagnostic once. */
export function deduplicateWarnings(warn: Warn): Warn {
  const reported = new Set<string>();
  return (diagnostic) => {
    const key = formatDiagnostic(diagnostic);
    if (reported.has(key)) return;
    reported.add(key);
    warn(diagnostic);
  };
}
