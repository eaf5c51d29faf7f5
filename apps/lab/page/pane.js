'use strict';

/**
 * A problem too large for its own picture gets the table.
 * @param {View} view
 * @param {Start} start
 * @param {Dialect} words
 */
function pictureOf(view, start, words) {
  const variables = start.domains.length;
  const mostQueens = { queens: 64, squares: 12 };
  switch (view.kind) {
    case 'queens':
    case 'squares':
      return variables <= mostQueens[view.kind] ? queensBoard(view, variables) : domainTable(start, words);
    case 'sudoku': return sudokuGrid(view, Math.sqrt(variables), words);
    case 'graph':
      return start.domains.every(([, max]) => max <= 256) ? graphPicture(view, words) : domainTable(start, words);
    case 'table': return domainTable(start, words);
  }
}

/** All that the page shows of one search. */
class Pane {
  /**
   * @param {HTMLElement} parent
   * @param {View} view
   * @param {Search} search
   * @param {(node: TreeNode) => void} onPick
   */
  constructor(parent, view, search, onPick) {
    const { start, end } = search;
    const words = dialectOf(view, start);
    this.search = search;
    this.narrator = new Narrator(search, words, view);
    this.words = words;
    this.domains = new Domains(start, null);
    /** @type {Step | null} */
    this.step = null;

    const section = addElement(parent, 'section', 'pane');
    const header = addElement(section, 'header');
    const orders = [start.var_order, start.value_order].filter(Boolean).join(', ');
    const title = [start.label, start.strategy].filter(Boolean).join(': ');
    addElement(addElement(header, 'h2', '', `${title} `), 'small', '', orders);
    const list = addElement(header, 'dl');
    const totals = /** @type {(keyof Step['totals'])[]} */ (['nodes', 'failures', 'solutions']);
    if (search.repairs) totals.splice(1, 1);
    if (search.last.totals.checks > 0) totals.push('checks');
    if (search.arcs.length > 0) totals.push('revisions');
    this.counters = totals.map((total) => {
      const entry = addElement(list, 'div');
      addElement(entry, 'dt', '', search.repairs && total === 'nodes' ? 'moves' : total);
      return { total, element: addElement(entry, 'dd', total) };
    });
    if (end?.reason === 'cut') {
      addElement(header, 'p', 'cut', `This trace is cut after ${counted(end.events, 'event')}.`);
    }

    this.ownPicture = pictureOf(view, start, words);
    /** @type {Picture | null} */
    this.network = null;
    this.picture = this.ownPicture;
    this.frame = addElement(section, 'div', 'picture');
    this.frame.append(this.picture.element);
    const text = addElement(section, 'div', 'words');
    this.story = addElement(text, 'p', 'story');
    this.answer = addElement(text, 'p', 'answer');
    this.queue = search.arcs.length > 0 ? addElement(text, 'p', 'queue') : null;
    this.frame.addEventListener('click', (event) => this.inspect(event));
    /** @param {Atom} atom */
    const label = ([variable, relation, value]) =>
      ({ '=': '', '!=': '≠', '<=': '≤', '>=': '≥' })[relation] + words.value(variable, value);
    const room = addElement(section, 'div', 'tree');
    this.tree = search.repairs ? new ConflictChart(room, search, onPick) : new TreeCanvas(room, search, label, onPick);
  }

  /** @param {Graph | null} network To show in place of the problem's own picture. */
  setNetwork(network) {
    this.picture = network ? this.network ??= graphPicture(network, this.words) : this.ownPicture;
    this.frame.replaceChildren(this.picture.element);
    const { step } = this;
    this.step = null;
    if (step) this.show(step);
  }

  /** @param {Step} step */
  show(step) {
    if (step === this.step) return;
    this.step = step;
    this.domains = new Domains(this.search.start, step.trail);
    const culprits = new Set(variablesOf(step.because));
    if (step.supposed) culprits.clear();
    if (step.arc) culprits.add(step.arc[1]);
    for (const [variable] of step.undone) culprits.delete(variable);
    for (const { total, element } of this.counters) {
      // The checks before the first node are recorded only with it.
      const pending = total === 'checks' && step.totals.checks === 0 && step.totals.revisions > 0;
      element.textContent = pending ? '…' : step.totals[total].toLocaleString('en-GB');
    }
    this.story.textContent = this.narrator.tell(step);
    this.story.dataset.kind = step.kind;
    this.answer.textContent = '';
    if (this.queue) showQueue(this.queue, this.search, step, this.words);
    this.picture.show({ step, domains: this.domains, culprits });
    this.tree.show(step);
  }

  /**
   * Explains the value that was clicked, or all values of a variable.
   * @param {MouseEvent} event
   */
  inspect({ target }) {
    const clicked = target instanceof Element ? target.closest('[data-variable]') : null;
    if (!clicked) return;
    const variable = Number(clicked.getAttribute('data-variable'));
    // The last value left is there because of what became of the others.
    const one = clicked.classList.contains('forced') ? null : clicked.getAttribute('data-value');
    const values = one === null ? firstValues(this.search.start, variable, 257) : [Number(one)];
    const answers = values.map((value) => this.narrator.explain(this.domains, variable, value));
    this.answer.textContent = [...new Set(answers)].join(' ');
  }
}
