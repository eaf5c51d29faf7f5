'use strict';

/** In place of a tree, for min-conflicts: the broken constraints after each move. */
class ConflictChart {
  /**
   * @param {HTMLElement} parent
   * @param {Search} search
   * @param {(node: TreeNode) => void} onPick
   */
  constructor(parent, search, onPick) {
    const moves = search.steps.filter(({ kind }) => kind === 'move');
    const most = moves.reduce((top, { broken = 0 }) => Math.max(top, broken), 1);
    addElement(parent, 'p', 'caption', `Broken constraints, from 0 to ${most}, over ${counted(moves.length, 'move')}`);
    const svg = addShape(parent, 'svg', {
      class: 'chart', viewBox: `0 ${-0.25 * most} ${moves.length + 1} ${1.3 * most}`, preserveAspectRatio: 'none',
    });
    const line = moves.map(({ broken = 0 }, i) => `H${i + 1}V${most - broken}`).join('');
    addShape(svg, 'path', { class: 'broken', d: `M0 ${most}${line}h1` });
    this.cursor = addShape(svg, 'line', { y1: 0, y2: most });
    svg.addEventListener('click', ({ clientX }) => {
      const { x, width } = svg.getBoundingClientRect();
      onPick(search.nodes[Math.min(Math.floor(((clientX - x) / width) * (moves.length + 1)), moves.length)]);
    });
    this.step = search.steps[0];
    this.whole = true;
  }

  /** @param {Step} step */
  show(step) {
    this.step = step;
    setAttributes(this.cursor, { x1: step.totals.nodes + 0.5, x2: step.totals.nodes + 0.5 });
  }
}
