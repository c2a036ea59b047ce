/** The tuning parameters of assembly. A *copy* is a sample's worth of the output. */
export const PARAMETERS = {
  /** The displacements of a part from its lattice position, in sample sizes, in the order tried. */
  jitters: [0.5, 0.25],
  /** An arrangement is kept if it holds this fraction of the content that it tried to place. */
  minPlacedFraction: 0.9,
  /** The offsets that are tried for one copy of a part. */
  placementTrialCount: 200,
  /** The fraction of a lattice that is filled first if parts fit nowhere else. */
  latticeFraction: 0.75,
  /** If a lattice of the samples has less of the target than this, they are shrunk for a denser one. */
  minLatticeFraction: 0.6,
  /** The cells by which shrinking may exceed its aim, to reach the period of an ornament. */
  maxOvershoot: 6,
  /** How much a stretch that shrinks a sample may raise the objective. */
  shrinkingTolerance: 0.2,
  /** The fraction of the target volume that stretches must reach, or else the lattice is filled. */
  minVolumeFraction: 0.78,

  /** The budget of splicing for each copy: the number of proposals, and of cells that they visit. */
  proposalsPerCopy: 2000,
  workPerCopy: 7_000_000,
  /** A further bound on the visits, for each cell of the output. */
  workPerCell: 14,
  /** The fraction of that budget in which objects grow into free space. In the rest they vary. */
  growthBudgetFraction: 0.5,
  /** The fraction of the target volume at which growth ends. */
  grownVolumeFraction: 0.88,
  /** The splices that vary each copy. Many more would wear its design away. */
  splicesPerCopy: 10,
  /** The fraction of the proposals that are grafts. The others are stretches. */
  graftFraction: 0.15,
  /** By axis, the fraction of the stretches that lengthen. Upward, most of them meet the top. */
  lengtheningFractions: [0.6, 0.6, 0.8],
  /** The maximum shift of a stretch, in sample sizes. */
  maxShift: 0.5,
  /** The half-width of the cross-section that a stretch compares first, in sample sizes. */
  probeRadius: 0.35,
  /** The fraction of that cross-section's surface that must recur. */
  minAgreement: 0.6,
  /** How much agreement the maximum shift is worth. */
  distanceBonus: 0.4,
  /** The maximum distance over which a splice follows surfaces from its anchor, in sample sizes. */
  maxReach: 0.5,
  /** How far a seam may lie behind the anchor of a stretch, in sample sizes. */
  seamDepth: 0.12,
  /** The minimum size of a stretch, as a fraction of the largest part. Smaller ones smear details. */
  minStretchFraction: 0.05,

  /** How much a stretch may raise the objective. */
  tolerance: 0.03,
  /** The relative error of the volume that costs nothing. */
  volumeTolerance: 0.15,
  /** The weight of the volume in the objective, in which all tiles together weigh 1. */
  volumeWeight: 2,
} as const;
