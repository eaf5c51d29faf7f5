'use strict';

/**
 * A row for each variable. A domain that is too wide to list is shown by its bounds.
 * @param {Start} start
 * @param {Dialect} words
 * @returns {Picture}
 */
function domainTable(start, words) {
  const mostListed = 64;
  const element = document.createElement('div');
  element.className = 'domains';
  const table = addElement(element, 'table');
  const rows = start.domains.map((_, variable) => {
    const row = addElement(table, 'tr');
    addElement(row, 'th', '', words.name(variable));
    return { row, values: addElement(row, 'td') };
  });

  const showRows = drawChanged((scene, variable) => {
    const { row, values } = rows[variable];
    row.className = roleOf(scene, variable);
    if (firstValues(start, variable, mostListed).length > 0) return showValues(values, scene, variable, words);
    const { min, max, holes, size } = scene.domains.range(variable);
    const [low, high] = [words.value(variable, min), words.value(variable, max)];
    const gaps = listed([...holes].sort((a, b) => a - b).map((hole) => words.value(variable, hole)));
    values.textContent = ['none left', low][size] ?? `${low} to ${high}${gaps && `, but not ${gaps}`}`;
  });

  /** @param {Scene} scene */
  function show(scene) {
    showRows(scene);
    const variable = scene.step.facts.at(0)?.atom[0];
    if (variable === undefined) return;
    const { offsetTop, offsetHeight } = rows[variable].row;
    const { scrollTop, clientHeight } = element;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      element.scrollTop = offsetTop - clientHeight / 2;
    }
  }
  return { element, show };
}
