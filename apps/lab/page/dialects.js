'use strict';

// The words for each kind of problem.

/**
 * @typedef {object} Dialect
 * @property {string} noun What a value is called.
 * @property {(variable: number) => string} variable
 * @property {(variable: number) => string} name Its shortest name.
 * @property {(variable: number, value: number) => string} value Where the variable is understood.
 * @property {(variable: number, value: number) => string} option A value that might be taken.
 * @property {(variable: number, value: number) => string} choice A value that has been taken.
 * @property {(variable: number, value: number) => string} attempt The order to take it.
 * @property {(variable: number, values: number[]) => [noun: string, written: string[]]} [shared] Values
 *   that several variables have, if `noun` and `value` do not suit those.
 * @property {(a: Atom, b: Atom) => string} clash Why two choices clash, if that is plain to see.
 * @property {(variables: number[], value: number) => string} [options] One value of several variables.
 * @property {(variables: number[]) => string} [constraint] The name of the only one that ties them all.
 * @property {(variables: number[]) => string} [rule] The rule that ties them all, if that is plain.
 */

/** @typedef {(variable: number, value: number) => {row: number, column: number}} Placement */

/**
 * "a" for 1, "aa" for 27.
 * @param {number} column
 * @returns {string}
 */
function columnName(column) {
  const letter = String.fromCharCode(97 + ((column - 1) % 26));
  return column > 26 ? columnName(Math.floor((column - 1) / 26)) + letter : letter;
}

/**
 * Where a variable's value puts a queen, with rows and columns from 1.
 * @param {View} view
 * @param {number} size
 * @returns {Placement}
 */
function placementOf(view, size) {
  if (view.kind === 'queens') return (variable, value) => ({ row: variable + 1, column: value });
  return (_, value) => ({ row: Math.ceil(value / size), column: ((value - 1) % size) + 1 });
}

/**
 * @param {View} view
 * @returns {Dialect}
 */
function plainDialect(view) {
  /** @param {number} variable */
  const name = (variable) => view.names[variable] ?? `x${variable + 1}`;
  const symbols = (view.values ?? []).map((values) => new Map(values));
  /** @type {Dialect['value']} */
  const written = (variable, value) => symbols[variable]?.get(value) ?? String(value);
  /** @type {Dialect['option']} */
  const equation = (variable, value) => `${name(variable)} = ${written(variable, value)}`;
  return {
    noun: 'value',
    variable: (variable) => `variable ${name(variable)}`,
    name,
    value: written,
    option: equation,
    choice: (variable, value) => `the choice ${equation(variable, value)}`,
    attempt: (variable, value) => `Try ${equation(variable, value)}`,
    clash: () => '',
    constraint: (variables) => {
      const tying = view.constraints?.filter(({ scope }) => variables.every((v) => scope.includes(v))) ?? [];
      return tying.length === 1 && tying[0].name !== 'a constraint' ? tying[0].name : '';
    },
  };
}

/**
 * @param {View} view
 * @param {number} size
 * @returns {Dialect}
 */
function queensDialect(view, size) {
  const place = placementOf(view, size);
  const byRow = view.kind === 'queens';
  /** @type {Dialect['value']} */
  const square = (variable, value) => {
    const { row, column } = place(variable, value);
    return columnName(column) + row;
  };
  return {
    noun: 'square',
    variable: (variable) => `${byRow ? 'row' : 'queen'} ${variable + 1}`,
    name: (variable) => `${byRow ? 'row' : 'queen'} ${variable + 1}`,
    value: square,
    option: (v, value) => square(v, value) + (byRow ? '' : ` for queen ${v + 1}`),
    choice: (v, value) => `the queen on ${square(v, value)}`,
    attempt: (v, value) => `Place ${byRow ? 'a queen' : `queen ${v + 1}`} on ${square(v, value)}`,
    shared: byRow ? (_, values) => ['column', values.map(columnName)] : undefined,
    clash(first, second) {
      const [a, b] = [place(first[0], first[2]), place(second[0], second[2])];
      if (a.row === b.row) return 'same row';
      if (a.column === b.column) return 'same column';
      return Math.abs(a.row - b.row) === Math.abs(a.column - b.column) ? 'same diagonal' : '';
    },
  };
}

/**
 * @param {View} view
 * @param {number} size
 * @returns {Dialect}
 */
function sudokuDialect(view, size) {
  /** @param {number} cell */
  const row = (cell) => Math.floor(cell / size);
  /** @param {number} cell */
  const name = (cell) => `r${row(cell) + 1}c${(cell % size) + 1}`;
  /** @type {Dialect['value']} */
  const symbol = (_, value) => view.symbols[value - 1] ?? String(value);
  /** @type {Dialect['option']} */
  const option = (cell, value) => `${symbol(cell, value)} in ${name(cell)}`;
  /** @type {[string, (cell: number) => number][]} */
  const units = [['row', row], ['column', (cell) => cell % size], ['box', (cell) => view.regions[cell]]];
  /** @param {number[]} cells */
  const unit = (cells) => units.find(([, of]) => cells.every((cell) => of(cell) === of(cells[0])))?.[0] ?? '';
  return {
    noun: 'candidate',
    variable: (cell) => `cell ${name(cell)}`,
    name,
    value: symbol,
    option,
    choice: (cell, value) => `the ${option(cell, value)}`,
    attempt: (cell, value) => `Write ${option(cell, value)}`,
    options: (cells, value) => `${symbol(0, value)} in ${listed(cells.map(name))}`,
    clash: ([a], [b]) => unit([a, b]) && `same ${unit([a, b])}`,
    rule: (cells) => unit(cells) && `The ${unit(cells)} of ${name(cells[cells.length - 1])} must hold every value once`,
  };
}

/**
 * @param {View} view
 * @returns {Dialect}
 */
function graphDialect(view) {
  /** @param {number} v */
  const name = (v) => (v < view.positions.length ? 'vertex ' : '') + (view.names[v] ?? v + 1);
  return {
    noun: 'colour',
    variable: name,
    name: (v) => view.names[v] ?? String(v + 1),
    value: (_, value) => String(value),
    option: (v, value) => `colour ${value} for ${name(v)}`,
    options: (vs, value) => `colour ${value} for vertices ${listed(vs.map((v) => view.names[v] ?? String(v + 1)))}`,
    choice: (v, value) => `colour ${value} on ${name(v)}`,
    attempt: (v, value) => `Give ${name(v)} colour ${value}`,
    clash: (a, b) => (a[2] === b[2] && Math.max(a[0], b[0]) < view.positions.length
      ? 'they are neighbours' : ''),
  };
}

/**
 * @param {View} view
 * @param {Start} start
 */
function dialectOf(view, { domains }) {
  switch (view.kind) {
    case 'queens':
    case 'squares': return queensDialect(view, domains.length);
    case 'sudoku': return sudokuDialect(view, Math.sqrt(domains.length));
    case 'graph': return graphDialect(view);
    case 'table': return plainDialect(view);
  }
}
