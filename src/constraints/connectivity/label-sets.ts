/** The label of a position that is not a node. */
export const UNLABELED = 0;
/** The label of the nodes that are connected to the ground. It is always the root of its set. */
export const GROUND = 1;

/**
 * Disjoint sets of component labels, with the node count of each set, and one level of rollback.
 * The sets are united by size and never compressed, so that a union is one logged write.
 */
export class LabelSets {
  /** The number of non-empty sets other than `GROUND`. */
  setCount = 0;
  /**
   * A concave function of each such set's size, summed. It falls when two sets are united, even if
   * that leaves a few much smaller sets.
   */
  cost = 0;
  readonly #parents = [UNLABELED, GROUND];
  readonly #sizes = [0, 0];
  /** Pairs of a label that was a root, and its size then. */
  readonly #log: number[] = [];
  #committedLabelCount = 2;
  #committedSetCount = 0;
  #committedCost = 0;

  /** The change of `cost` since the last commit. */
  get costChange(): number {
    return this.cost - this.#committedCost;
  }

  get setCountChange(): number {
    return this.setCount - this.#committedSetCount;
  }

  get labelCount(): number {
    return this.#parents.length;
  }

  createLabel(): number {
    this.#sizes.push(0);
    return this.#parents.push(this.#parents.length) - 1;
  }

  findRoot(label: number): number {
    let root = label;
    while (this.#parents[root] !== root) root = this.#parents[root];
    return root;
  }

  getSize(root: number): number {
    return this.#sizes[root];
  }

  addToSize(root: number, amount: number): void {
    const previousSize = this.#sizes[root];
    if (root < this.#committedLabelCount) this.#log.push(root, previousSize);
    this.#sizes[root] += amount;
    if (root === GROUND) return;
    this.setCount += Math.sign(previousSize + amount) - Math.sign(previousSize);
    this.cost += computeCost(previousSize + amount) - computeCost(previousSize);
  }

  /** Unites the sets of two roots, and returns the root of the union. */
  uniteRoots(first: number, second: number): number {
    if (first === second) return first;
    const isFirstKept =
      first === GROUND || (second !== GROUND && this.#sizes[first] >= this.#sizes[second]);
    const root = isFirstKept ? first : second;
    const child = isFirstKept ? second : first;
    this.addToSize(root, this.#sizes[child]);
    this.addToSize(child, -this.#sizes[child]);
    this.#parents[child] = root;
    return root;
  }

  commit(): void {
    while (this.#log.length > 0) this.#log.pop();
    this.#committedLabelCount = this.#parents.length;
    this.#committedSetCount = this.setCount;
    this.#committedCost = this.cost;
  }

  rollBack(): void {
    const log = this.#log;
    while (log.length > 0) {
      const size = log.pop() as number;
      const label = log.pop() as number;
      this.#sizes[label] = size;
      this.#parents[label] = label;
    }
    while (this.#parents.length > this.#committedLabelCount) {
      this.#parents.pop();
      this.#sizes.pop();
    }
    this.setCount = this.#committedSetCount;
    this.cost = this.#committedCost;
  }
}

function computeCost(size: number): number {
  return size === 0 ? 0 : 1 + Math.sqrt(Math.sqrt(size));
}
