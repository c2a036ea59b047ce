import {
  COHERENT_PROFILE,
  CONSTRAINED_PROFILE,
  COSTLY_CONFLICT_PROFILE,
  LARGE_MODEL_PROFILE,
  MIN_LARGE_MODEL_TILES,
  PLAIN_PROFILE,
} from './parameters.ts';

/** The parameters that differ by the kind of search. */
export type Profile = typeof PLAIN_PROFILE;

interface SearchKind {
  readonly tileCount: number;
  readonly isCoherent: boolean;
  readonly hasPropagators: boolean;
  readonly areConflictsCostly: boolean;
}

export function selectProfile(kind: SearchKind): Profile {
  if (kind.isCoherent) return COHERENT_PROFILE;
  const profile = kind.tileCount < MIN_LARGE_MODEL_TILES ? PLAIN_PROFILE : LARGE_MODEL_PROFILE;
  if (kind.areConflictsCostly) return { ...profile, ...COSTLY_CONFLICT_PROFILE };
  return kind.hasPropagators ? { ...profile, ...CONSTRAINED_PROFILE } : profile;
}
