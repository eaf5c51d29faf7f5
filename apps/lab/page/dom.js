'use strict';

// What the pictures of a model share.

/**
 * One step of one search, as the pictures need it.
 * @typedef {object} Scene
 * @property {Step} step
 * @property {Domains} domains
 * @property {Set<number>} culprits The variables that the step blames.
 */

/**
 * A picture of the domains. A click on an element with `data-variable` and `data-value` asks about
 * that value.
 * @typedef {{element: HTMLElement, show: (scene: Scene) => void}} Picture
 */

/**
 * Appends a new element. All text goes in this way, so names are never read as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function addElement(parent, tag, className = '', text = '') {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  element.textContent = text;
  return element;
}

/**
 * Sets attributes, but touches none that already has its value.
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
  }
}

/**
 * How a step singles out a variable as a whole: as a class name, or ''.
 * @param {Scene} scene
 * @param {number} variable
 */
function roleOf({ step, domains, culprits }, variable) {
  if (domains.range(variable).size === 0) return 'empty';
  if (culprits.has(variable)) return step.kind === 'fail' || step.kind === 'move' ? 'clash' : 'culprit';
  const subject = step.kind === 'decide' || step.kind === 'move' ? step.facts[0].atom : step.arc ?? step.supposed;
  return subject?.[0] === variable ? 'newest' : '';
}

/**
 * The class names of a value: its fate, and `fresh` if this step settled it.
 * @param {Scene} scene
 * @param {{fate: Fate, fact: Fact | undefined}} outcome
 */
function classOf({ step }, { fate, fact }) {
  return fact?.step === step && fate !== 'passed' ? `${fate} fresh` : fate;
}

/**
 * Makes `parent` hold one element for each value that a variable began with.
 * @param {Element} parent
 * @param {Scene} scene
 * @param {number} variable
 * @param {Dialect} words
 */
function showValues(parent, scene, variable, words) {
  scene.domains.fates(variable).forEach((outcome, i) => {
    const { value } = outcome;
    const chip = parent.children[i] ?? addElement(parent, 'span', '', words.value(variable, value));
    setAttributes(chip, {
      class: classOf(scene, outcome), 'data-variable': variable, 'data-value': value,
    });
  });
}

/**
 * Wraps a function that draws one variable, so that it runs only when the drawing may differ.
 * @param {(scene: Scene, variable: number) => void} draw
 * @returns {(scene: Scene) => void}
 */
function drawChanged(draw) {
  /** @type {{newest: Fact | undefined, fresh: boolean, blamed: string}[]} */
  const drawn = [];
  return (scene) => scene.domains.facts.forEach((facts, variable) => {
    const newest = facts.at(-1);
    const fresh = newest?.step === scene.step;
    const blamed = roleOf(scene, variable);
    const old = drawn[variable];
    if (old && old.newest === newest && old.fresh === fresh && old.blamed === blamed) return;
    drawn[variable] = { newest, fresh, blamed };
    draw(scene, variable);
  });
}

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
