/** A game with its variations, as a tree of moves. Each node's first child is its main line. */

/**
 * @typedef {{move: string, mark: string, comment: string, children: TreeNode[]}} TreeNode
 * @typedef {{mark: string, comment: string, variations: Variation[]}} Note
 * @typedef {{moves: string[], notes: Record<number, Note>}} Variation as the server gives one
 */

export class Tree {
  root = newNode("");

  /** @param {Variation} line */
  constructor(line) {
    this.root.comment = line.notes[0]?.comment ?? "";
    graft(this.root, line);
  }

  /** @returns {Variation} */
  get asLine() {
    const { comment, children } = this.root;
    const line = lineFrom(children);
    if (comment) line.notes[0] = { mark: "", comment, variations: [] };
    return line;
  }

  /**
   * The root and the node of each move, for as far as the tree has them.
   * @param {readonly string[]} moves
   */
  path(moves) {
    const nodes = [this.root];
    for (const move of moves) {
      const child = nodes[nodes.length - 1].children.find((each) => each.move === move);
      if (!child) break;
      nodes.push(child);
    }
    return nodes;
  }

  /** @param {string[]} moves from the start */
  add(moves) {
    graft(this.root, { moves, notes: {} });
  }

  /**
   * The last move, and all that follows it.
   * @param {readonly string[]} moves
   */
  remove(moves) {
    const [parent, node] = this.path(moves).slice(-2);
    parent.children = parent.children.filter((each) => each !== node);
  }

  /**
   * Where the moves last leave a main line: a parent and its child.
   * @param {readonly string[]} moves
   */
  branchOf(moves) {
    const path = this.path(moves);
    const at = path.findLastIndex((node, ply) => ply > 0 && path[ply - 1].children[0] !== node);
    return at === -1 ? null : path.slice(at - 1, at + 1);
  }

  /**
   * Up one level: the variation changes places with the line that it left.
   * @param {readonly string[]} moves
   * @returns {boolean} false if they are the main line already
   */
  promote(moves) {
    const [parent, node] = this.branchOf(moves) ?? [];
    if (parent) parent.children = [node, ...parent.children.filter((each) => each !== node)];
    return Boolean(parent);
  }
}

/**
 * @param {Variation} line
 * @returns {{moves: number, depth: number}} with those of its variations
 */
export function sizeOf({ moves, notes }) {
  const sizes = Object.values(notes).flatMap(({ variations }) => variations.map(sizeOf));
  return {
    moves: sizes.reduce((sum, size) => sum + size.moves, moves.length),
    depth: Math.max(0, ...sizes.map(({ depth }) => depth + 1)),
  };
}

/**
 * @param {string} move
 * @returns {TreeNode}
 */
function newNode(move) {
  return { move, mark: "", comment: "", children: [] };
}

/**
 * Moves that the tree has already are shared.
 * @param {TreeNode} parent
 * @param {Variation} line
 * @param {string} [before] a comment that stood before the first move
 */
function graft(parent, { moves, notes }, before = "") {
  let node = parent;
  moves.forEach((move, index) => {
    const { mark = "", comment = "", variations = [] } = notes[index + 1] ?? {};
    const above = node;
    node = above.children.find((each) => each.move === move) ?? newNode(move);
    if (!above.children.includes(node)) above.children.push(node);
    node.mark ||= mark;
    node.comment = [node.comment, index ? "" : before, comment].filter(Boolean).join(" ");
    for (const line of variations) graft(above, line, line.notes[0]?.comment);
  });
}

/**
 * @param {TreeNode[]} choices the first is followed, and the others are its variations
 * @returns {Variation}
 */
function lineFrom(choices) {
  /** @type {Variation} */
  const line = { moves: [], notes: {} };
  for (let [node, ...others] = choices; node; [node, ...others] = node.children) {
    const { move, mark, comment } = node;
    const variations = others.map((other) => lineFrom([other]));
    const ply = line.moves.push(move);
    if (mark || comment || others.length) line.notes[ply] = { mark, comment, variations };
  }
  return line;
}
