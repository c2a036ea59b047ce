import {
  type Diagnostic,
  formatDiagnostic,
  formatSuggestion,
  type OptionFormatter,
  type Suggestion,
  type Warn,
} from '../core/diagnostic.ts';

/** A property of a model that is likely to degrade its outputs. */
export interface Finding {
  readonly kind:
    | 'label'
    | 'impossible'
    | 'never-appears'
    | 'dead-end'
    | 'island'
    | 'zero-weight'
    | 'invented'
    | 'symmetry'
    | 'noisy'
    | 'stripes';
  readonly message: string;
  /** What to change, with option keys in backticks. Its last sentence states `suggestion`. */
  readonly remedy: string;
  /** Present when setting an option is likely to resolve the finding. */
  readonly suggestion?: Suggestion;
  /** The ids of the affected tiles. */
  readonly tiles: readonly number[];
}

const MAX_LISTED_NAMES = 4;

/** Formats the distinct `names` as `"a", "b", "c", "d" and 3 more`. */
export function formatNameList(names: readonly string[]): string {
  const quoted = [...new Set(names)].map((name) => JSON.stringify(name));
  const listed = quoted.slice(0, MAX_LISTED_NAMES);
  const omittedCount = quoted.length - listed.length;
  const last = omittedCount > 0 ? `${omittedCount} more` : listed.pop();
  return listed.length > 0 ? `${listed.join(', ')} and ${last}` : `${last}`;
}

/** The `remedy` and `suggestion` of a finding: `advice`, then the suggestion as a sentence. */
export function createRemedy(
  advice: string,
  suggestion?: Suggestion,
): Pick<Finding, 'remedy' | 'suggestion'> {
  if (!suggestion) return { remedy: advice };
  return { remedy: `${advice} ${formatSuggestion(suggestion)}`.trimStart(), suggestion };
}

/** The inverse of `createRemedy`. */
function getAdvice({ remedy, suggestion }: Finding): string {
  return suggestion ? remedy.slice(0, -formatSuggestion(suggestion).length).trimEnd() : remedy;
}

/** The remedy of `finding`, with options named as the front end of `formatter` names them. */
export function formatRemedy(finding: Finding, formatter?: OptionFormatter): string {
  const { kind: code, suggestion } = finding;
  return formatDiagnostic({ code, message: getAdvice(finding), suggestion }, formatter).trimStart();
}

/** Converts `finding` to a diagnostic whose code is its `kind`. */
export function toDiagnostic(finding: Finding): Diagnostic {
  const { kind: code, suggestion } = finding;
  const message = `${finding.message} ${getAdvice(finding)}`.trimEnd();
  return { code, message, ...(suggestion && { suggestion }) };
}

/** Emits one warning for each finding. */
export function reportFindings(findings: readonly Finding[], warn: Warn): void {
  for (const finding of findings) warn(toDiagnostic(finding));
}
