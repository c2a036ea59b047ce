// Every tuning parameter of the search, with its valid range. Any values in range give valid
// outputs, but most affect which output a seed gives. They are separate constants so that bundlers
// inline them.
//
// Work is in the units of `Wave.work`, and keys 2 and 3 are `Topology.dimensions`.

// Profiles

/** For selection by weight alone, where a wrong decision is cheap to undo. */
export const PLAIN_PROFILE = {
  /** The diameter of the blocks of the front. Smaller ones bias the output diagonally. */
  frontBlockSize: { 2: 3, 3: 3 }, // integer, >= 1
  /** Above `MAX_LISTED_CELLS`, the default order lists one block of this diameter at a time. */
  listedBlockSize: 48, // integer, >= 1
  baseWindowLength: 0, // integer, >= 0
  /** The escalation level starts at the first, and conflicts raise it by at most the second. */
  minEscalationLevel: 0, // >= 0
  maxEscalation: 1.6, // >= 0
  /** A repair's radius grows by 1 for each `REPAIR_SIDE_LENGTH` of the output, up to this. */
  maxExtraRepairRadius: 0, // integer, >= 0
  /** Multiplies the work before a restart, and before large neighborhood search. */
  workLimitFactor: 1, // >= 1
};
/** From `MIN_LARGE_MODEL_TILES` on: their features are larger, and a narrow front distorts them. */
export const LARGE_MODEL_PROFILE = {
  frontBlockSize: { 2: 12, 3: 3 }, // integer, >= 1
  listedBlockSize: 12, // integer, >= 1
  baseWindowLength: 100, // integer, >= 0
  minEscalationLevel: 0, // >= 0
  maxEscalation: 1.2, // >= 0
  maxExtraRepairRadius: 4, // integer, >= 0
  workLimitFactor: 1, // >= 1
};
export const MIN_LARGE_MODEL_TILES = 256; // integer, >= 1
/** Overrides either of those if there are propagators, whose work a restart loses too. */
export const CONSTRAINED_PROFILE = {
  minEscalationLevel: 0.2, // >= 0
  workLimitFactor: 4, // >= 1
};
/** Overrides those where conflicts are harder to repair: in a volume, or under a global order. */
export const COSTLY_CONFLICT_PROFILE = {
  minEscalationLevel: 0.5, // >= 0
  workLimitFactor: 4, // >= 1
};
/** For coherent selection. Its patches resemble the samples more if they have room to grow. */
export const COHERENT_PROFILE = {
  frontBlockSize: { 2: 16, 3: 6 }, // integer, >= 1
  listedBlockSize: 16, // integer, >= 1
  baseWindowLength: 256, // integer, >= 0
  minEscalationLevel: 0.5, // >= 0
  maxEscalation: 1.1, // >= 0
  maxExtraRepairRadius: 4, // integer, >= 0
  workLimitFactor: 2.5, // >= 1
};

// Budget

/** Large neighborhood search starts after this much work, plus the next for each directed edge. */
export const ORDINARY_WORK = 10_000_000; // >= 1
export const ORDINARY_WORK_PER_EDGE = 500; // >= 0
/** With propagators it also waits for this many restarts: its fill can satisfy them by flooding. */
export const MIN_CONSTRAINED_RESTARTS = 4; // integer, >= 0
/** An ordinary attempt that still makes progress may take this multiple of that work. */
export const MAX_ATTEMPT_WORK_FACTOR = 4; // >= 1
/** The default budget is the sum of these three terms. */
export const BUDGET_WORK = 2_400_000_000; // >= 1
export const BUDGET_PER_EDGE = 3000; // >= 0
export const BUDGET_PER_EDGE_AND_TILE = 10; // >= 0
/** The work charged for selecting a cell and its tile. */
export const DECISION_WORK = 40; // integer, >= 1

// Propagation

/** The base lookahead is this times the fourth root of the tile count, and at least the next. */
export const LOOKAHEAD_SCALE = 0.9; // >= 0
export const MIN_LOOKAHEAD = 1.3; // >= 1
/** Propagation yields after this much work, about a millisecond, which bounds a step. */
export const PROPAGATION_SLICE_WORK = 400_000; // integer, >= 1
/** Trail capacity is reserved for this many dequeued cells at a time. */
export const VISIT_BATCH_SIZE = 64; // integer, >= 1
/** The work of dequeuing a cell, of a revision, and of each further candidate of its source. */
export const VISIT_WORK = 8; // integer, >= 1
export const REVISION_WORK = 4; // integer, >= 1
export const CANDIDATE_WORK = 3; // integer, >= 0
/** The root state is arc consistent for domains of up to this many tiles. */
export const MAX_ROOT_LOOKAHEAD = 1024; // integer, >= 1
/** Its sweeps also propagate a larger domain, if one revision removed this fraction of it. */
export const MIN_ROOT_SHRINKAGE = 1 / 16; // 0 to 1
/** Once its sweeps have rewritten this many candidates for each cell, the next replaces that. */
export const MAX_ROOT_WORK_PER_CELL = 6000; // >= 0
export const MIN_ROOT_LOOKAHEAD = 64; // integer, >= 1
/** The root state sweeps over all cells until at most this fraction has changed, then uses a queue. */
export const MIN_SWEEP_FRACTION = 1 / 128; // 0 to 1
/** A revision iterates over its target if twice its source is larger by at least this many tiles. */
export const MIN_REVERSE_REVISION_SIZE = 16; // integer, >= 0
/** The entries of the revision cache, which doubles as it fills. Powers of 2. */
export const MIN_CACHE_ENTRIES = 1024; // integer, >= 1
export const MAX_CACHE_ENTRIES = 65_536; // integer, 1 to 262_144
/** The words of interned domains above which those still in use are copied to a new pool. */
export const MIN_POOL_WORDS = 1_000_000; // integer, >= 0
/** A trail with more entries than this is truncated before the next decision. */
export const MAX_TRAIL_ENTRIES = 16_384; // integer, >= 1
/** The entries that truncation retains. At most `MAX_TRAIL_ENTRIES`. */
export const RETAINED_TRAIL_ENTRIES = 2048; // integer, >= 0

// Cell order

/** The default order lists up to this many cells at once. */
export const MAX_LISTED_CELLS = 65_536; // integer, >= 1
/** It chooses from `baseWindowLength` cells plus the square of the lookahead, up to this. */
export const MAX_WINDOW_LENGTH = 256; // integer, 1 to 65_536
/** Under border rules, one attempt in this many starts at a random cell and not in a corner. */
export const RANDOM_ORIGIN_INTERVAL = 5; // integer, >= 1
/** A tile is underrepresented if its deficit exceeds this fraction of the assigned cells. */
export const MIN_FREQUENCY_DEFICIT = 0.02; // 0 to 1
/** The decisions between two searches for that tile, plus one for every 8 tiles. */
export const DEFICIT_UPDATE_INTERVAL = 64; // integer, >= 0
/** While there is such a tile, the default order chooses from at least this many cells. */
export const MIN_DEFICIT_WINDOW_LENGTH = 4; // integer, >= 1
/** A cell that admits that tile is ranked by its domain size shifted right by this many bits. */
export const DEFICIT_PRIORITY_SHIFT = 3; // integer, 0 to 31
/** The amplitude of the random term that breaks ties in the `fewest` and `entropy` orders. */
export const TIE_BREAK_NOISE = 1e-6; // 0 to 1

// Tile selection

/** Added to a tile's target and actual counts, so the first assignments have little effect. */
export const FREQUENCY_PSEUDOCOUNT = 2; // > 0
/** The bounds of target count over actual count. The rules may make a target unreachable. */
export const MIN_FREQUENCY_RATIO = 0.25; // 0 to 1
export const MAX_FREQUENCY_RATIO = 2; // >= 1

// Coherent tile selection

export const DEFAULT_COHERENCE = 0.7; // 0 to 1
/** Each unit of mismatch divides a source's weight by `1 + this * coherence ** 2`. */
export const MISMATCH_BASE_SCALE = 7; // >= 0
/** The units of mismatch added to a source that continues no nearby cell's source. */
export const CONTINUATION_BONUS = 4; // integer, >= 0
/** The sources tried that agree with the rarest tile nearby, and that are chosen at random. */
export const MATCHED_CANDIDATE_COUNT = 4; // integer, >= 0
export const RANDOM_CANDIDATE_COUNT = 3; // integer, >= 0
/** Below `MIN_FREQUENCY_RATIO`, because ending a flood means overcoming a mismatch. */
export const MIN_COHERENT_FREQUENCY_RATIO = 0.1; // 0 to 1
/** As `FREQUENCY_PSEUDOCOUNT`, for a group of tiles. */
export const GROUP_PSEUDOCOUNT = 8; // > 0
/** A group's factor is its target count over its count, at most this, to the next power. */
export const MAX_GROUP_RATIO = 4; // >= 1
export const GROUP_EXPONENT = 8; // integer, 0 to 64
/** Above this ratio a detail group is scarce, and the next two replace the last two. */
export const SCARCE_GROUP_RATIO = 1.12; // >= 1
export const MAX_SCARCE_GROUP_RATIO = 1.5; // 1 to 4
export const SCARCE_GROUP_EXPONENT = 80; // integer, 0 to 128
/** A cell that admits a scarce tile is decided first if its domain has at most this many tiles. */
export const MAX_PRIORITY_DOMAIN_SIZE = 40; // integer, >= 2
/** A group that lacks fewer cells than this is not scarce: that is chance. */
export const MIN_SCARCE_DEFICIT = 50; // >= 0
/** A tile makes up for a lack of its group only up to this multiple of its own target count. */
export const MAX_TILE_EXCESS = 2.5; // >= 1
/** The same, for a scarce group whose ratio of target count to count exceeds the next. */
export const MAX_SCARCE_TILE_EXCESS = 5; // >= 1
export const SEVERE_SCARCITY_RATIO = 1.2; // >= 1
/** The sources of scarce tiles that are tried. */
export const SCARCE_CANDIDATE_COUNT = 4; // integer, >= 0
/** The decisions between two updates of the groups' counts, for up to about 1,000 tiles. */
export const MIN_GROUP_UPDATE_INTERVAL = 32; // integer, >= 1
/** The difference in relative height at which a source's weight is divided by 64. */
export const HEIGHT_TOLERANCE = 0.08; // 0.01 to 1
/** Multiplies the weight of a tile whose feature can never end. */
export const UNBOUNDED_TILE_FACTOR = 1e-20; // 1e-100 to 1
/** The work charged for a coherent decision, in addition to `DECISION_WORK`. */
export const COHERENT_DECISION_WORK = 300; // integer, >= 0

// Refinement

/** The default number of passes is this over the cell count, within the next two bounds. */
export const DEFAULT_REFINED_CELLS = 80_000; // integer, >= 0
export const MIN_DEFAULT_PASSES = 2; // integer, >= 0
export const MAX_DEFAULT_PASSES = 8; // integer, >= 0
/** The diameter of the block that one step refines. */
export const REFINEMENT_BLOCK_SIZE = { 2: 16, 3: 6 }; // integer, >= 1
/** A pass proposes one move for this many cells. */
export const CELLS_PER_PROPOSAL = 4; // integer, >= 1
/** The sources compared for each proposal. */
export const PROPOSAL_CANDIDATE_COUNT = 6; // integer, >= 1
/** The fraction of proposals that insert what the output lacks, whatever their context. */
export const DEFICIT_PROPOSAL_FRACTION = 0.25; // 0 to 1
/** The fraction of moves that copy `EXTENDED_MOVE_LENGTH` cells even if fewer would be valid. */
export const EXTENDED_PROPOSAL_FRACTION = 0.25; // 0 to 1
export const EXTENDED_MOVE_LENGTH = 24; // integer, >= 0
/**
 * A move is abandoned at this length over a uniform random number. Most long moves fail, so this
 * gives each doubling of the length equal work.
 */
export const MOVE_LENGTH_SCALE = 24; // integer, >= 1
/** The upper bound of that length. */
export const MAX_MOVE_LENGTH = 300; // integer, >= 1
/** For samples on ground: the largest difference in relative height of a cell and its source. */
export const MAX_MOVE_HEIGHT_DISTANCE = 0.3; // 0 to 1
/** A move must lower the cost by this. At 0, moves that change nothing are accepted too. */
export const MIN_MOVE_GAIN = 0.01; // >= 0
/** The cost of a cell of an excess group, relative to that of an excess window. */
export const GROUP_COST_FACTOR = 0.5; // >= 0
/** The same for a change to or from a detail tile, which is harder to get back. */
export const DETAIL_COST_FACTOR = 12; // >= 0
/** Groups are counted in blocks as wide as the largest sample, and at least this wide. */
export const MIN_GROUP_BLOCK_SIZE = 32; // integer, >= 1
/** The work charged for a proposal, and for each cell of a move. */
export const PROPOSAL_WORK = 200; // integer, >= 0
export const MOVE_CELL_WORK = 30; // integer, >= 0
/** Refinement ends early after this much work for each cell and pass. */
export const MAX_REFINEMENT_WORK_PER_CELL = 2000; // integer, >= 1

// Backtracking and repair

/** The backtracks without progress after which a conflict is repaired instead. */
export const MAX_BACKTRACKS = 10; // integer, >= 1
/** A repair's radius is this, plus the next for each earlier repair centered within this radius. */
export const BASE_REPAIR_RADIUS = { 2: 4, 3: 3 }; // integer, >= 1
export const REPAIR_RADIUS_STEP = { 2: 2, 3: 1 }; // integer, >= 1
/** See `maxExtraRepairRadius`. It applies only in 2D. */
export const REPAIR_SIDE_LENGTH = 48; // >= 1
/** The growth of the radius that is reset around a new pin, after each radius that fails. */
export const PIN_RADIUS_GROWTH = 1.25; // >= 1.01
/**
 * The lookahead is the base lookahead times the square of 1 plus the escalation level. These change
 * the level for each backtrack, repair and newly assigned cell.
 */
export const BACKTRACK_ESCALATION = 0.008; // >= 0
export const REPAIR_ESCALATION = 0.2; // >= 0
export const ASSIGNMENT_DEESCALATION = 0.0015; // >= 0
/** Replaces the last above `LARGE_OUTPUT_CELLS`, where a repair that spreads loses more. */
export const LARGE_OUTPUT_DEESCALATION = 0.0004; // >= 0
/** Added to the level for each restart, up to the next. */
export const RESTART_ESCALATION = 0.35; // >= 0
export const MAX_RESTART_ESCALATION = 1.4; // >= 0
/** Restarts add as much to a profile's `maxEscalation`, up to this total. */
export const MAX_ESCALATION = 1.8; // >= 0
/** For that, at most one restart counts for each multiple of this work for each cell. */
export const FAILURE_WORK_PER_CELL = 120; // > 0

// Restarts

/** One attempt in this many is a complete search, which can prove that no output exists. */
export const PROOF_ATTEMPT_INTERVAL = 4; // integer, >= 1
/**
 * An attempt restarts when the work since its last maximum of assigned cells exceeds this
 * fraction of the work that reached that maximum, plus an allowance.
 */
export const STALL_WORK_FRACTION = 0.35; // >= 0
/** The allowance is this, plus the next for each tile. */
export const STALL_WORK = 20_000; // >= 1
export const STALL_WORK_PER_TILE = 1500; // >= 0
/** A large output meets a hard spot in every attempt, so each cell beyond this adds the next. */
export const LARGE_OUTPUT_CELLS = 20_000; // integer, >= 0
export const STALL_WORK_PER_EXTRA_CELL = 150; // >= 0
/** Multiplies the allowance at each restart. */
export const STALL_WORK_GROWTH = 1.1; // >= 1
/** The same for a proof attempt. Above 1, so that a proof eventually fits in the allowance. */
export const PROOF_STALL_WORK_GROWTH = 1.2; // >= 1.01

// Large neighborhood search

/** The diameter of the blocks that are solved again, without their margins. */
export const LNS_BLOCK_SIZE = 12; // integer, >= 1
/** The margin by which a block overlaps its neighbors. */
export const LNS_MARGIN = 4; // integer, >= 0
/** Passes over all blocks end at this count, or when one lowers the distance by less than the next. */
export const LNS_MAX_PASSES = 3; // integer, >= 1
export const LNS_MIN_PASS_GAIN = 0.01; // 0 to 1
/** Added to the block size for each pass, which moves the boundaries between blocks. */
export const LNS_BLOCK_GROWTH = 5; // integer, >= 0
/** A block that fails is divided, unless its diameter is at most this. */
export const LNS_MIN_BLOCK_SIZE = 6; // integer, >= 1
/** A solution is rejected if one tile's frequency exceeds its target by more than this. */
export const MAX_FILL_EXCESS = 0.4; // 0 to 1
/** If the best fill also exceeds an ordinary attempt's excess by this, the search is postponed. */
export const MAX_EXCESS_OVER_ORDINARY = 0.25; // 0 to 1
/** An ordinary attempt counts for that comparison once it has assigned this fraction of the cells. */
export const MIN_COMPARED_PROGRESS = 0.1; // 0 to 1
/** The number of solutions that may be rejected, each for another tile. */
export const MAX_REJECTED_FILLS = 3; // integer, >= 0
/** A solution is rejected only if this multiple of its work is left in the budget. */
export const FILL_RETRY_WORK_FACTOR = 5; // >= 1
/** Multiplies the initial weight of a tile that is allowed adjacent to itself on all sides. */
export const LNS_SELF_COMPATIBLE_FACTOR = 1e12; // 1 to 1e100
