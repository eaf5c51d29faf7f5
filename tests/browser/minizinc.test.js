// Compiles models with the newest MiniZinc against the library of Ferz, solves them with `ferz`, and
// compares the answers with the definitions below. FERZ is the program's path.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import process from 'node:process';
import { before, test } from 'node:test';
import { compileFunction } from 'node:vm';

/** @typedef {{code: number, stdout?: string, stderr?: string, outputFiles: Record<string, string>}} Exit */
/** @typedef {(x: number[], y: number[]) => boolean} Definition */

const require = createRequire(import.meta.url);
const source = join(require.resolve('../../apps/flatzinc/ferz.msc.in'), '..');
/** @type {Record<string, string>} */
const installed = { 'solvers/ferz.msc': readFileSync(join(source, 'ferz.msc.in'), 'utf8') };
for (const name of readdirSync(join(source, 'library'))) {
  installed[`ferz/${name}`] = readFileSync(join(source, 'library', name), 'utf8');
}

/** @type {(message: {data: object}) => Promise<void>} */
let tellWorker;
/** @type {Exit} */
let lastExit;

// Under Node, the package's own interface wants a native MiniZinc. Its web worker has the whole compiler.
before(async () => {
  const worker = require.resolve('minizinc/minizinc-worker.js');
  const scope = {
    require,
    __filename: worker,
    __dirname: join(worker, '..'),
    addEventListener: (_type, listener) => (tellWorker = listener),
    postMessage: (message) => message.type === 'exit' && (lastExit = message),
  };
  compileFunction(readFileSync(worker, 'utf8'), Object.keys(scope))(...Object.values(scope));
  const [wasmURL, dataURL] = ['wasm', 'data'].map((kind) => require.resolve(`minizinc/minizinc.${kind}`));
  await tellWorker({ data: { wasmURL, dataURL } });
});

/**
 * The FlatZinc of a model. The library must name its parameters as the standard one does.
 * @param {string} model
 * @param {'fzn' | 'json'} format
 */
async function compile(model, format) {
  const args = ['--solver', 'solvers/ferz.msc', '--compile', '--warn-non-authoritative-names',
    '--fzn-format', format, '--fzn', 'flat', 'model.mzn'];
  await tellWorker({ data: { args, files: { ...installed, 'model.mzn': model }, outputFiles: ['flat'] } });
  assert.equal(lastExit.code, 0, lastExit.stderr);
  assert.doesNotMatch(lastExit.stderr ?? '', /parameter name/);
  return lastExit.outputFiles.flat;
}

/**
 * @param {string} flat
 * @param {string[]} flags
 */
function solve(flat, ...flags) {
  return execFileSync(process.env.FERZ ?? 'ferz', ['flatzinc', '-', ...flags], { input: flat, encoding: 'utf8' });
}

/**
 * All lists of `length` numbers from `least` to `most`.
 * @param {number} length
 * @param {number} least
 * @param {number} most
 * @returns {number[][]}
 */
function tuples(length, least, most) {
  if (length === 0) return [[]];
  const values = Array.from({ length: most - least + 1 }, (_, i) => least + i);
  return tuples(length - 1, least, most).flatMap((start) => values.map((value) => [...start, value]));
}

/** @type {(list: number[], value: number) => number} */
const count = (list, value) => list.filter((item) => item === value).length;
/** @type {(list: number[]) => boolean} */
const distinct = (list) => new Set(list).size === list.length;
/** @type {(list: number[], rows: number[][]) => boolean} */
const isRow = (list, rows) => rows.some((row) => row.join() === list.join());
/** @type {(list: number[]) => number[]} */
const odd = (list) => list.map((value) => value % 2);

/**
 * Negative, zero or positive, as `a` comes before, with or after `b`.
 * @param {number[]} a
 * @param {number[]} b
 */
function compare(a, b) {
  const first = a.findIndex((value, i) => i < b.length && value !== b[i]);
  return first < 0 ? a.length - b.length : a[first] - b[first];
}

/**
 * Whether the positions that do not point at themselves form one cycle.
 * @param {number[]} next
 * @param {number} first The value that stands for position 0.
 */
function isSubcircuit(next, first) {
  const to = next.map((value) => value - first);
  if (!distinct(to) || to.some((i) => i < 0 || i >= to.length)) return false;
  const moved = to.filter((i) => to[i] !== i);
  const visited = new Set();
  for (let i = moved[0]; i !== undefined && !visited.has(i); i = to[i]) visited.add(i);
  return visited.size === moved.length;
}

/** @type {(next: number[], first: number) => boolean} */
const isCircuit = (next, first) => isSubcircuit(next, first) && next.every((value, i) => value !== i + first);

/**
 * Whether the automaton [|1, 2, 0|0, 2, 1|] gets from state 1 to state 2.
 * @param {number[]} word
 * @param {number} first The least of its three symbols.
 */
function accepts(word, first) {
  const next = [[], [1, 2, 0], [0, 2, 1]];
  return word.reduce((state, symbol) => next[state][symbol - first] ?? 0, 1) === 2;
}

/** @type {(starts: number[], durations: number[], demands: number[], capacity: number) => boolean} */
const fits = (starts, durations, demands, capacity) => starts.every((time) =>
  demands.reduce((sum, demand, i) => sum + (starts[i] <= time && time < starts[i] + durations[i] ? demand : 0), 0)
    <= capacity);

/** @type {(starts: number[], durations: number[]) => boolean} */
const strictlyApart = (starts, durations) => starts.every((start, i) =>
  starts.every((other, j) => i === j || start + durations[i] <= other || other + durations[j] <= start));

const moves = '[1, 2, 0, 0, 2, 1]';
const regular = `regular(x, 2, 3, array2d(1..2, 1..3, ${moves}), 1, {2})`;
const regularOfSet = `regular(x, 2, 2..4, array2d(1..2, 2..4, ${moves}), 1, {2})`;

/**
 * The predicate that must reach the solver, a rule about x[2..5] in 1..5 and y[3..4] in 0..2, and its definition.
 * @type {[string, string, Definition][]}
 */
const cases = [
  ['fzn_all_different_int', 'all_different(x ++ y)', (x, y) => distinct([...x, ...y])],
  ['ferz_table', 'table(y, array2d(1..3, 3..4, [0, 1, 2, 2, 3, 1]))', (_, y) => isRow(y, [[0, 1], [2, 2]])],
  ['ferz_table', 'table([x[2] > 2, y[3] > 0], [|true, false|false, true|])', (x, y) => x[0] > 2 !== y[0] > 0],
  ['ferz_regular', regular, (x) => accepts(x, 1)],
  ['ferz_regular', regularOfSet, (x) => accepts(x, 2)],
  ['ferz_count', 'count(x, 2, y[3]) /\\ count(x, x[2], y[4])',
    (x, y) => count(x, 2) === y[0] && count(x, x[0]) === y[1]],
  ['ferz_cardinalities', 'global_cardinality(x, [1, 3], array1d(y))',
    (x, y) => count(x, 1) === y[0] && count(x, 3) === y[1]],
  ['ferz_cardinalities', 'global_cardinality(x, [1, 3], [1, -1], [9, 1])', (x) => count(x, 1) >= 1 && count(x, 3) <= 1],
  ['ferz_inverse', 'inverse(y, array1d(1..2, [x[2], x[3]]))',
    (x, y) => isRow([...y, x[0], x[1]], [[1, 2, 3, 4], [2, 1, 4, 3]])],
  ['ferz_lex_less', 'lex_less(y, [x[2], x[3], 0]) /\\ lex_less([x[4], 1, 0], y)',
    (x, y) => compare(y, [x[0], x[1], 0]) < 0 && compare([x[2], 1, 0], y) < 0],
  ['ferz_lex_at_most', 'lex_lesseq([x[2], x[3]], y)', (x, y) => compare(x.slice(0, 2), y) <= 0],
  ['ferz_lex_less', 'lex_less([v mod 2 = 1 | v in x], [v mod 2 = 1 | v in y])', (x, y) => compare(odd(x), odd(y)) < 0],
  ['ferz_lex_at_most', 'lex_lesseq([v mod 2 = 1 | v in y], [v mod 2 = 1 | v in x])',
    (x, y) => compare(odd(y), odd(x)) <= 0],
  ['ferz_circuit', 'circuit(x)', (x) => isCircuit(x, 2)],
  ['ferz_subcircuit', 'subcircuit(x)', (x) => isSubcircuit(x, 2)],
  ['ferz_disjunctive', 'disjunctive(array1d(x), [2, y[3], y[4], 1])', (x, y) => fits(x, [2, ...y, 1], [1, 1, 1, 1], 1)],
  ['ferz_disjunctive', 'disjunctive_strict(array1d(x), [2, y[3], 0, 1])', (x, y) => strictlyApart(x, [2, y[0], 0, 1])],
  ['ferz_cumulative', 'cumulative(array1d(x), [2, y[3], 3, 1], [1, 2, y[4], 2], x[2])',
    (x, y) => fits(x, [2, y[0], 3, 1], [1, 2, y[1], 2], x[0])],
  ['ferz_disjunctive_optional', 'cumulative(array1d(x), [2, 2, 1, 3], [y[3] > 0, 1, 1, y[4] > 0], 1)',
    (x, y) => fits(x, [2, 2, 1, 3], [Math.min(y[0], 1), 1, 1, Math.min(y[1], 1)], 1)],
  ['ferz_cumulative_optional', 'cumulative([x[2], if y[3] > 0 then x[3] else <> endif, x[4]], [2, 3, 2], [1, 2, 1], 2)',
    (x, y) => fits(x.slice(0, 3), [2, 3, 2], [1, y[0] > 0 ? 2 : 0, 1], 2)],
  ['ferz_bin_packing', 'bin_packing_load(y, [x[2], x[3]], [1, 2])',
    (x, y) => isRow([...y, x[0], x[1]], [[1, 2, 3, 4], [2, 1, 4, 3]])],
  ['ferz_no_overlap', 'diffn([x[2], x[3]], [x[4], x[5]], [2, 2], [3, 3])',
    (x) => Math.abs(x[0] - x[1]) >= 2 || Math.abs(x[2] - x[3]) >= 3],
  ['ferz_value_precedence', 'value_precede(2, 1, y) /\\ seq_precede_chain(x)',
    (x, y) => y[0] !== 1 && (y[1] !== 1 || y[0] === 2) && x.every((v, i) => v <= Math.max(0, ...x.slice(0, i)) + 1)],
  ['array_int_maximum', 'max(x) = min(y ++ [x[2]]) + 2', (x, y) => Math.max(...x) === Math.min(...y, x[0]) + 2],
  ['int_pow', 'pow(y[3], 2) = x[2] /\\ let { var set of 1..3: s } in (card(s) = y[4] /\\ x[3] in s)',
    (x, y) => y[0] ** 2 === x[0] && y[1] > 0 && x[1] <= 3],
  // Under a condition, and over empty arrays, a global need not be the solver's own.
  ['', `y[3] = 0 <-> ${regular}`, (x, y) => (y[0] === 0) === accepts(x, 1)],
  ['', `y[3] = 0 <-> ${regularOfSet}`, (x, y) => (y[0] === 0) === accepts(x, 2)],
  ['', `all_different(x) + lex_less(y, x) + table(array1d(y), [|0, 1|2, 2|]) + count(x, 2, y[3])
      + global_cardinality(x, [1, 3], array1d(y)) + disjunctive(array1d(x), [1, 1, 2, 1]) = 2`,
  (x, y) => [distinct(x), compare(y, x) < 0, isRow(y, [[0, 1], [2, 2]]), count(x, 2) === y[0],
    count(x, 1) === y[0] && count(x, 3) === y[1], strictlyApart(x, [1, 1, 2, 1])].filter(Boolean).length === 2],
  ['', `let { array[1..0] of var 1..2: e } in all_different(e) /\\ circuit(e) /\\ subcircuit(e) /\\ inverse(e, e)
      /\\ count(e, 1, y[3]) /\\ global_cardinality(e, [1], [y[4]]) /\\ lex_lesseq(e, e) /\\ lex_less(e, x)
      /\\ cumulative(e, e, e, 0) /\\ regular(e, 1, 1, [|1|], 1, {1})`, (_, y) => isRow(y, [[0, 0]])],
  ['', 'circuit(array1d(2..2, [x[2]]))', () => false],
];

for (const [number, [predicate, rule, holds]] of cases.entries()) {
  test(rule, async () => {
    // One flat array keeps the order of the printed values out of the compiler's hands.
    const flat = await compile(`include "globals.mzn"; array[1..6] of var 0..5: all;
      array[2..5] of var 1..5: x = array1d(2..5, all[1..4]); array[3..4] of var 0..2: y = array1d(3..4, all[5..6]);
      constraint ${rule};`, number % 2 === 0 ? 'fzn' : 'json');
    assert.ok(flat.includes(predicate));
    const output = solve(flat, '-a');
    const found = [...output.matchAll(/\[(.*)\]/g)].map((match) => match[1]);
    const expected = tuples(4, 1, 5).flatMap((x) =>
      tuples(2, 0, 2).filter((y) => holds(x, y)).map((y) => [...x, ...y].join(', ')));
    assert.deepEqual(found.sort(), expected);
    assert.ok(output.endsWith(expected.length > 0 ? '==========\n' : '=====UNSATISFIABLE=====\n'));
  });
}

test('text and JSON give the same search', async () => {
  const model = `var {1, 3, 1000000000}: k; var 0..infinity: cost; var bool: b;
    constraint cost >= 2 * k + b /\\ (b <-> k in {1, 9});
    solve :: seq_search([int_search([k], input_order, indomain_median)]) minimize cost;`;
  const text = solve(await compile(model, 'fzn'), '-i', '--fixed-search');
  assert.match(text, /^k = 3;$.*^cost = 3;$.*==========\n$/ms);
  assert.equal(solve(await compile(model, 'json'), '-i', '--fixed-search'), text);
});
