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
      return variables <= mostQueens[view.kind] ? queensBoard(view, variables) : domainTable(view, start, words);
    case 'sudoku': return sudokuGrid(view, Math.sqrt(variables), words);
    case 'graph':
      return start.domains.every(([, max]) => max <= 256) ? graphPicture(view) : domainTable(view, start, words);
    case 'table': return domainTable(view, start, words);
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
    this.narrator = new Narrator(search, words);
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
    if (search.last.totals.checks > 0) totals.push('checks');
    this.counters = totals.map((total) => {
      const entry = addElement(list, 'div');
      addElement(entry, 'dt', '', total);
      return { total, element: addElement(entry, 'dd', total) };
    });
    if (end?.reason === 'cut') {
      addElement(header, 'p', 'cut', `This trace is cut after ${counted(end.events, 'event')}.`);
    }

    this.picture = pictureOf(view, start, words);
    addElement(section, 'div', 'picture').append(this.picture.element);
    const text = addElement(section, 'div', 'words');
    this.story = addElement(text, 'p', 'story');
    this.answer = addElement(text, 'p', 'answer');
    this.picture.element.addEventListener('click', (event) => this.inspect(event));
    /** @param {Atom} atom */
    const label = ([variable, relation, value]) =>
      ({ '=': '', '!=': '≠', '<=': '≤', '>=': '≥' })[relation] + words.value(variable, value);
    this.tree = new TreeCanvas(addElement(section, 'div', 'tree'), search, label, onPick);
  }

  /** @param {Step} step */
  show(step) {
    if (step === this.step) return;
    this.step = step;
    this.domains = new Domains(this.search.start, step.trail);
    const culprits = new Set(variablesOf(step.because));
    for (const [variable] of step.undone) culprits.delete(variable);
    for (const { total, element } of this.counters) {
      element.textContent = step.totals[total].toLocaleString('en-GB');
    }
    this.story.textContent = this.narrator.tell(step);
    this.story.dataset.kind = step.kind;
    this.answer.textContent = '';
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
    const one = clicked.getAttribute('data-value');
    const values = one === null ? sequence(...this.search.start.domains[variable]) : [Number(one)];
    const answers = values.map((value) => this.narrator.explain(this.domains, variable, value));
    this.answer.textContent = [...new Set(answers)].join(' ');
  }
}
