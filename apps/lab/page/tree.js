'use strict';

/**
 * The search tree on a canvas. It draws only what is in sight, so a frame costs the same in a tree
 * of any size. A node sits above the middle of its leaves that are in sight, which keeps the whole
 * path to the current node on the canvas.
 */
class TreeCanvas {
  /**
   * @param {HTMLElement} parent
   * @param {Search} search
   * @param {(atom: Atom) => string} label
   * @param {(node: TreeNode) => void} onPick
   */
  constructor(parent, search, label, onPick) {
    this.root = search.nodes[0];
    this.label = label;
    this.step = search.steps[0];
    /** Whether to squeeze the whole tree in, or follow the current node at a readable size. */
    this.whole = false;
    /** The room for a leaf and for a level, and the corner that is in sight, in pixels. */
    this.frame = { pitch: 1, rise: 1, left: 0, top: 0 };
    /** @type {{node: TreeNode, x: number, y: number, from: {x: number, y: number}}[]} */
    this.shown = [];
    this.canvas = addElement(parent, 'canvas');
    setAttributes(this.canvas, { role: 'img', 'aria-label': 'The search tree' });
    this.listen(onPick);
    new ResizeObserver(() => this.show(this.step)).observe(this.canvas);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', () => this.paint());
  }

  /** @param {(node: TreeNode) => void} onPick */
  listen(onPick) {
    let dragged = 0;
    this.canvas.addEventListener('pointerdown', (event) => {
      dragged = 0;
      this.canvas.setPointerCapture(event.pointerId);
    });
    this.canvas.addEventListener('pointermove', (event) => {
      if (!this.canvas.hasPointerCapture(event.pointerId)) return;
      dragged += Math.hypot(event.movementX, event.movementY);
      this.moveTo(this.frame.left - event.movementX, this.frame.top - event.movementY);
    });
    this.canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      /** @param {{x: number, y: number}} place */
      const distance = ({ x, y }) => Math.hypot(x - offsetX, y - offsetY);
      const nearest = this.shown.reduce((a, b) => (distance(b) < distance(a) ? b : a));
      if (dragged < 5 && distance(nearest) < 24) onPick(nearest.node);
    });
  }

  /** @param {Step} step */
  show(step) {
    this.step = step;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const least = this.whole ? 0 : 22;
    const pitch = Math.min(Math.max(width / this.root.right, least), 64);
    const rise = Math.min(Math.max(height / (this.root.deepest + 1), 1.3 * least), 72);
    /**
     * The picture holds still until the current node nears an edge.
     * @param {number} start @param {number} room @param {number} first @param {number} last
     */
    const keep = (start, room, first, last) =>
      (last < start + 0.1 * room || first > start + 0.9 * room ? first - 0.4 * room : start);
    const { left, right, depth } = step.node;
    this.frame = { ...this.frame, pitch, rise };
    this.moveTo(
      pitch * Math.round(keep(this.frame.left, width, (left + 0.5) * pitch, (right - 0.5) * pitch) / pitch),
      keep(this.frame.top, height, (depth + 0.5) * rise, (depth + 0.5) * rise),
    );
  }

  /**
   * @param {number} left
   * @param {number} top
   */
  moveTo(left, top) {
    const spareWidth = this.root.right * this.frame.pitch - this.canvas.clientWidth;
    const spareHeight = (this.root.deepest + 1) * this.frame.rise - this.canvas.clientHeight;
    this.frame.left = spareWidth < 0 ? spareWidth / 2 : Math.min(Math.max(left, 0), spareWidth);
    this.frame.top = Math.max(Math.min(top, spareHeight), 0);
    this.paint();
  }

  /** @param {TreeNode} node */
  isSliver(node) {
    return (node.right - node.left) * this.frame.pitch < 1.5;
  }

  /**
   * Lists the nodes in sight. Of the subtrees too thin to see, it skips those that another covers.
   * @param {Set<TreeNode>} path
   */
  place(path) {
    const { pitch, rise, left, top } = this.frame;
    const { clientWidth: width, clientHeight: height } = this.canvas;
    this.shown = [];
    /** @type {{node: TreeNode, from?: {x: number, y: number}}[]} */
    const waiting = [{ node: this.root }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { node } = next;
      const x = (Math.max(node.left * pitch - left, 0) + Math.min(node.right * pitch - left, width)) / 2;
      const here = { x, y: (node.depth + 0.5) * rise - top };
      if (here.y > -rise) this.shown.push({ node, ...here, from: next.from ?? here });
      if (here.y > height || (this.isSliver(node) && !path.has(node))) continue;
      let drawn = { pixel: -1, deepest: 0 };
      for (const child of node.children) {
        const start = child.left * pitch - left;
        if (start > width - pitch / 2) break;
        const covered = this.isSliver(child) && Math.floor(start) === drawn.pixel && child.deepest <= drawn.deepest;
        if (child.right * pitch - left < pitch / 2 || (covered && !path.has(child))) continue;
        waiting.push({ node: child, from: here });
        drawn = { pixel: Math.floor(start), deepest: child.deepest };
      }
    }
  }

  paint() {
    const { canvas, step } = this;
    const context = canvas.getContext('2d');
    if (!context) return;
    canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
    context.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const [ground, ink, faint, rule, accent, alert] = ['ground', 'ink', 'faint', 'rule', 'accent', 'alert']
      .map((name) => style.getPropertyValue(`--${name}`));
    /** @type {Set<TreeNode>} */
    const path = new Set();
    for (let node = /** @type {TreeNode | null} */ (step.node); node; node = node.parent) path.add(node);
    this.place(path);

    const [ahead, behind, current] = [new Path2D(), new Path2D(), new Path2D()];
    for (const { node, x, y, from } of this.shown) {
      const reached = node.firstStep <= step.index ? behind : ahead;
      const edges = path.has(node) ? current : reached;
      edges.moveTo(from.x, from.y);
      edges.lineTo(x, y);
      if (this.isSliver(node) && !path.has(node)) edges.lineTo(x, y + (node.deepest - node.depth) * this.frame.rise);
    }
    for (const [edges, colour] of /** @type {const} */ ([[ahead, rule], [behind, faint], [current, accent]])) {
      context.strokeStyle = colour;
      context.lineWidth = edges === current ? 3 : 1;
      context.stroke(edges);
    }

    const room = Math.min(this.frame.pitch, this.frame.rise) / 2;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    for (const { node, x, y } of this.shown) {
      const end = node.endStep <= step.index ? node.end : '';
      const radius = Math.min(Math.max(room - 1.5, node === step.node || end === 'solution' ? 4 : 0), 13);
      if (radius < 1.5) continue;
      const reached = node.firstStep <= step.index;
      const usual = path.has(node) ? accent : faint;
      const colour = reached ? { '': usual, fail: alert, solution: accent }[end] : rule;
      const filled = node === step.node || end === 'solution';
      const outline = nodeOutline(end, x, y, radius);
      context.fillStyle = filled ? colour : ground;
      context.strokeStyle = colour;
      context.lineWidth = radius > 5 && reached ? 2 : 1;
      context.fill(outline);
      context.stroke(outline);
      if (radius < 8 || !node.atom) continue;
      context.font = `${Math.min(radius + 1, 12)}px system-ui, sans-serif`;
      const text = reached ? ink : faint;
      context.fillStyle = filled ? ground : text;
      context.fillText(this.label(node.atom), x, y + 0.5, 1.8 * radius);
    }
  }
}

/**
 * A square for a failure, a diamond for a solution, and else a circle.
 * @param {TreeNode['end']} end
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function nodeOutline(end, x, y, r) {
  const outline = new Path2D();
  if (end === '') outline.arc(x, y, r, 0, 2 * Math.PI);
  if (end === 'fail') outline.rect(x - 0.9 * r, y - 0.9 * r, 1.8 * r, 1.8 * r);
  const reach = 1.3 * r;
  return end === 'solution'
    ? new Path2D(`M${x} ${y - reach}l${reach} ${reach}l${-reach} ${reach}l${-reach} ${-reach}z`)
    : outline;
}
