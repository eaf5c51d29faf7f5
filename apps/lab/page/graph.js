'use strict';

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, tag, attributes, text = '') {
  const shape = parent.appendChild(document.createElementNS('http://www.w3.org/2000/svg', tag));
  setAttributes(shape, attributes);
  shape.textContent = text;
  return shape;
}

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
 * A vertex shows its colour as a number too. The colours left for it are written below it.
 * @param {View} view
 * @returns {Picture}
 */
function graphPicture(view) {
  const tints = ['#56b4e9', '#e69f00', '#f0e442', '#cc79a7', '#3fc39e', '#c9c9c9', '#b3a2f5', '#f58f5e'];
  const mostListed = 8;
  const element = document.createElement('div');
  element.className = 'graph';
  const svg = addShape(element, 'svg', { viewBox: '0 0 100 100' });
  const radius = Math.min(4, 15 / Math.sqrt(view.positions.length));
  const points = fitted(view.positions, 3 * radius);
  /** @param {[number, number][]} edges */
  const pathOf = (edges) =>
    edges.map(([a, b]) => `M${points[a].x} ${points[a].y}L${points[b].x} ${points[b].y}`).join('');
  setAttributes(svg, { 'font-size': radius * 0.9, 'stroke-width': radius / 12 });
  addShape(svg, 'path', { class: 'edges', d: pathOf(view.edges) });
  const blamedEdges = addShape(svg, 'path', { class: 'blamed', 'stroke-width': radius / 4 });
  /** @type {number[][]} */
  const neighbours = points.map(() => []);
  for (const [a, b] of view.edges) {
    neighbours[a].push(b);
    neighbours[b].push(a);
  }

  const vertices = points.map(({ x, y }, variable) => {
    const group = addShape(svg, 'g', { transform: `translate(${x} ${y})`, 'data-variable': variable });
    const name = view.names[variable] ?? String(variable + 1);
    addShape(group, 'title', {}, name);
    addShape(group, 'circle', { class: 'ring', r: radius * 1.3, 'stroke-width': radius / 4 });
    const disc = addShape(group, 'circle', { class: 'disc', r: radius });
    const halo = { 'stroke-width': radius / 5 };
    addShape(group, 'text', { class: 'name', y: -1.75 * radius, ...halo }, [...name].slice(0, 12).join(''));
    const colour = addShape(group, 'text', { class: 'colour', 'font-size': radius * 1.2 });
    const left = addShape(group, 'text', { class: 'left', y: 1.85 * radius, ...halo });
    return { group, disc, colour, left };
  });

  const showVertices = drawChanged((scene, variable) => {
    if (variable >= vertices.length) return;
    const { group, disc, colour, left } = vertices[variable];
    const fates = scene.domains.fates(variable);
    const taken = fates.find(({ fate }) => fate === 'chosen' || fate === 'forced');
    group.setAttribute('class', roleOf(scene, variable));
    disc.style.fill = taken ? tints[(taken.value + tints.length - 1) % tints.length] : '';
    colour.textContent = taken ? String(taken.value) : '';
    const shown = taken ? [] : fates.filter(({ fate, fact }) => fate === 'open' || fact?.step === scene.step);
    left.textContent = shown.length > mostListed ? `${scene.domains.range(variable).size} left` : '';
    if (shown.length > mostListed) return;
    for (const outcome of shown) {
      const attributes = { class: classOf(scene, outcome), 'data-variable': variable, 'data-value': outcome.value };
      if (left.childNodes.length > 0) left.append(' ');
      addShape(left, 'tspan', attributes, String(outcome.value));
    }
  });

  /** @param {Scene} scene */
  function show(scene) {
    showVertices(scene);
    const { step, culprits } = scene;
    const victims = step.facts.length > 0 ? new Set(step.facts.map((fact) => fact.atom[0])) : culprits;
    /** @type {[number, number][]} */
    const edges = [];
    for (const culprit of culprits) {
      for (const other of neighbours[culprit] ?? []) if (victims.has(other)) edges.push([culprit, other]);
    }
    blamedEdges.setAttribute('d', step.kind === 'backtrack' ? '' : pathOf(edges));
  }
  return { element, show };
}
