'use strict';

// The pictures that are grids of squares.

/**
 * A grid with labels above its columns and beside its rows.
 * @param {string} className
 * @param {number} size
 * @param {(column: number) => string} columnLabel
 */
function labelledGrid(className, size, columnLabel) {
  const element = document.createElement('div');
  element.className = `grid ${className}`;
  element.style.setProperty('--size', String(size));
  const numbers = sequence(1, size);
  addElement(element, 'span');
  for (const column of numbers) addElement(element, 'span', 'label', columnLabel(column));
  const cells = numbers.flatMap((row) => {
    addElement(element, 'span', 'label', String(row));
    return numbers.map(() => addElement(element, 'div'));
  });
  return { element, cells };
}

/**
 * Where any queen may stand on any square, a square shows the first of these fates that some queen
 * has for it.
 * @type {Fate[]}
 */
const squareFates = ['chosen', 'forced', 'tried', 'open', 'removed', 'passed'];

/**
 * @param {View} view
 * @param {number} size
 * @returns {Picture}
 */
function queensBoard(view, size) {
  const { element, cells } = labelledGrid('queens', size, columnName);
  const place = placementOf(view, size);
  cells.forEach((cell, i) => {
    const [row, column] = [Math.floor(i / size) + 1, (i % size) + 1];
    cell.dataset.square = columnName(column) + row;
    cell.dataset.shade = (row + column) % 2 === 0 ? 'light' : 'dark';
  });

  /** @param {Scene} scene */
  function show(scene) {
    /** @type {{rank: number, attributes: Record<string, string | number>}[]} */
    const looks = [];
    for (let variable = 0; variable < size; ++variable) {
      const role = roleOf(scene, variable);
      const placed = scene.domains.assignment(variable) !== undefined;
      for (const outcome of scene.domains.fates(variable)) {
        const { row, column } = place(variable, outcome.value);
        const at = (row - 1) * size + column - 1;
        const lost = !['chosen', 'forced', 'open'].includes(outcome.fate);
        const rank = squareFates.indexOf(lost && placed ? 'passed' : outcome.fate);
        if (looks[at] && looks[at].rank <= rank) continue;
        const shownRole = lost && (role !== 'empty' || view.kind === 'squares') ? '' : role;
        const attributes = {
          class: `${classOf(scene, outcome)} ${shownRole}`.trim(),
          'data-variable': variable,
          'data-value': outcome.value,
        };
        looks[at] = { rank, attributes };
      }
    }
    looks.forEach(({ attributes }, at) => setAttributes(cells[at], attributes));
  }
  return { element, show };
}

/**
 * @param {View} view
 * @param {number} size
 * @param {Dialect} words
 * @returns {Picture}
 */
function sudokuGrid(view, size, words) {
  const { element, cells } = labelledGrid('sudoku', size, String);
  element.style.setProperty('--across', String(Math.ceil(Math.sqrt(size))));
  cells.forEach((cell, i) => {
    const { regions } = view;
    const edges = [
      i < size && 'top',
      i % size === 0 && 'left',
      (i % size === size - 1 || regions[i] !== regions[i + 1]) && 'right',
      (i + size >= cells.length || regions[i] !== regions[i + size]) && 'bottom',
    ];
    cell.dataset.variable = String(i);
    cell.dataset.edges = edges.filter(Boolean).join(' ');
  });
  const show = drawChanged((scene, cell) => {
    showValues(cells[cell], scene, cell, words);
    // A cell keeps its small candidates for the step that removes one.
    const settled = cells[cell].querySelector('.chosen, .forced') && !cells[cell].querySelector('.removed.fresh');
    const filled = settled ? 'filled' : '';
    const given = scene.domains.assignment(cell)?.step.index === 0 ? 'given' : '';
    cells[cell].className = `${filled} ${given} ${roleOf(scene, cell)}`;
  });
  return { element, show };
}
