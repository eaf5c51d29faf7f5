'use strict';

/**
 * Vertices and edges. The first vertices are variables, and those with `hubs` are constraints.
 * @typedef {object} Graph
 * @property {[number, number][]} positions
 * @property {[number, number][]} edges
 * @property {string[]} [hubs] The names of the last vertices.
 */

/**
 * Scales positions to fill the square from `margin` to 100 - `margin`.
 * @param {[number, number][]} positions
 * @param {number} margin
 */
function fitted(positions, margin) {
  const [xs, ys] = [0, 1].map((axis) => {
    const values = positions.map((position) => position[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.map((v) => margin + (100 - 2 * margin) * (high > low ? (v - low) / (high - low) : 0.5));
  });
  return xs.map((x, i) => ({ x, y: ys[i] }));
}

/**
 * A variable has its name above it, and what is left of its values below. A colour fills its vertex,
 * which shows it as a number too.
 * @param {Graph} graph
 * @param {Dialect} words
 * @returns {Picture}
 */
function graphPicture({ positions, edges, hubs }, words) {
  const tints = ['#56b4e9', '#e69f00', '#f0e442', '#cc79a7', '#3fc39e', '#c9c9c9', '#b3a2f5', '#f58f5e'];
  const mostListed = 9;
  const element = document.createElement('div');
  element.className = 'graph';
  const svg = addShape(element, 'svg', {});
  makeZoomable(element, svg);
  const radius = Math.min(hubs ? 3.2 : 4, (hubs ? 12 : 15) / Math.sqrt(positions.length));
  const points = fitted(positions, (hubs ? 4 : 3) * radius);
  /** @param {[number, number][]} some */
  const pathOf = (some) =>
    some.map(([a, b]) => `M${points[a].x} ${points[a].y}L${points[b].x} ${points[b].y}`).join('');
  setAttributes(svg, { 'font-size': radius * (hubs ? 1.05 : 0.9), 'stroke-width': radius / 12 });
  addShape(svg, 'path', { class: 'edges', d: pathOf(edges) });
  const blamedEdges = addShape(svg, 'path', { class: 'blamed', 'stroke-width': radius / 4 });
  const arrow = addShape(svg, 'path', { class: 'arc', 'stroke-width': radius / 4 });

  /** @type {number[][]} */
  const neighbours = points.map(() => []);
  for (const [a, b] of edges) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }

  const count = points.length - (hubs?.length ?? 0);
  hubs?.forEach((name, i) => {
    const { x, y } = points[count + i];
    const square = { class: 'hub', x: x - radius / 2, y: y - radius / 2, width: radius, height: radius };
    addShape(addShape(svg, 'rect', square), 'title', {}, name);
  });
  const vertices = points.slice(0, count).map(({ x, y }, variable) => {
    const group = addShape(svg, 'g', { transform: `translate(${x} ${y})`, 'data-variable': variable });
    const name = words.name(variable);
    addShape(group, 'title', {}, name);
    addShape(group, 'circle', { class: 'ring', r: radius * 1.3, 'stroke-width': radius / 4 });
    const disc = addShape(group, 'circle', { class: 'disc', r: radius });
    const halo = { 'stroke-width': radius / 5 };
    addShape(group, 'text', { class: 'name', y: -1.85 * radius, ...halo }, [...name].slice(0, 20).join(''));
    const colour = addShape(group, 'text', { class: 'colour', 'font-size': radius * 1.2 });
    const left = addShape(group, 'text', { class: 'left', y: 1.95 * radius, ...halo });
    return { group, disc, colour, left };
  });

  const showVertices = drawChanged((scene, variable) => {
    if (variable >= vertices.length) return;
    const { group, disc, colour, left } = vertices[variable];
    const { min, max, size } = scene.domains.range(variable);
    const fates = firstValues(scene.domains.start, variable, 257).length > 0 ? scene.domains.fates(variable) : null;
    const taken = fates?.find(({ fate }) => fate === 'chosen' || fate === 'forced');
    group.setAttribute('class', roleOf(scene, variable));
    disc.style.fill = taken ? tints[hubs ? 0 : (taken.value + tints.length - 1) % tints.length] : '';
    colour.textContent = taken && !hubs ? String(taken.value) : '';

    const shown = fates?.filter((outcome) => (outcome === taken ? hubs
      : outcome.fate === 'open' || (outcome.fate !== 'passed' && outcome.fact?.step === scene.step)));
    left.textContent = '';
    if (!shown) left.textContent = ['none left', String(min)][size] ?? `${min} to ${max}`;
    else if (shown.length > mostListed) left.textContent = `${size} left`;
    for (const outcome of shown && shown.length <= mostListed ? shown : []) {
      const attributes = { class: classOf(scene, outcome), 'data-variable': variable, 'data-value': outcome.value };
      if (left.childNodes.length > 0) left.append(' ');
      addShape(left, 'tspan', attributes, words.value(variable, outcome.value));
    }
  });

  /**
   * From the rim of one vertex to that of the other, with a head.
   * @param {Arc} arc
   */
  function arrowOf(arc) {
    const [from, to] = arc.map((variable) => points[variable]);
    const angle = Math.atan2(to.y - from.y, to.x - from.x);
    /** @param {{x: number, y: number}} point @param {number} distance */
    const away = (point, distance, turn = 0) =>
      ({ x: point.x + distance * Math.cos(angle + turn), y: point.y + distance * Math.sin(angle + turn) });
    const tip = away(to, -1.4 * radius);
    const corners = [away(from, 1.4 * radius), tip, away(tip, -radius, 0.5), tip, away(tip, -radius, -0.5)];
    return `M${corners.map(({ x, y }) => `${x} ${y}`).join('L')}`;
  }

  /** @param {Scene} scene */
  function show(scene) {
    showVertices(scene);
    const { step, culprits } = scene;
    const victims = step.facts.length > 0 ? new Set(step.facts.map((fact) => fact.atom[0])) : culprits;
    /** @type {[number, number][]} */
    const blamed = [];
    for (const culprit of culprits) {
      for (const other of neighbours[culprit] ?? []) {
        const reached = other < count ? [other] : neighbours[other];
        for (const end of reached.filter((v) => v !== culprit && victims.has(v))) {
          blamed.push([culprit, other], [other, end]);
        }
      }
    }
    blamedEdges.setAttribute('d', step.kind === 'backtrack' || step.arc ? '' : pathOf(blamed));
    arrow.setAttribute('d', step.arc ? arrowOf(step.arc) : '');
  }
  return { element, show };
}
