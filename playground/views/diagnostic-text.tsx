import { type Diagnostic, formatDiagnostic } from '../../src/core/diagnostic.ts';
import { CONTROL_FORMATTER } from '../state/control-formatter.ts';

interface DiagnosticTextProps {
  diagnostic: Diagnostic;
  class?: string;
  role?: 'alert';
}

/** A diagnostic in terms of the playground's controls. `data-code` exposes its code. */
export function DiagnosticText({ diagnostic, ...attributes }: DiagnosticTextProps) {
  return (
    <p data-code={diagnostic.code} {...attributes}>
      {formatDiagnostic(diagnostic, CONTROL_FORMATTER)}
    </p>
  );
}
