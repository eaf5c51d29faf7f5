'use strict';

/**
 * What has become of one value of one variable.
 * - chosen: the search or the problem gave it to the variable.
 * - forced: it is the last one left, in a search that spends no node on that.
 * - tried: the search has been through it and crossed it out.
 * - removed: something ruled it out, or it is interchangeable with one that was tried.
 * - passed: the variable has been given another.
 * @typedef {'open' | 'chosen' | 'forced' | 'removed' | 'tried' | 'passed'} Fate
 */

/**
 * @param {Atom} atom
 * @param {number} value
 */
function admits([, relation, operand], value) {
  switch (relation) {
    case '=': return value === operand;
    case '!=': return value !== operand;
    case '<=': return value <= operand;
    case '>=': return value >= operand;
  }
}

/**
 * Whether a fact gives a variable its value by a decision or as a given, and not by inference.
 * @param {Fact} fact
 */
function isAssignment({ atom, cause, step }) {
  return atom[1] === '=' && step.kind !== 'fail' && (cause !== 'propagation' || step.index === 0);
}

/**
 * Whether a fact rules out an unused value only because another has been tried.
 * @param {Fact} fact
 */
function isRenaming({ cause, step }) {
  return cause === 'refutation' && (step.kind === 'prune' || step.kind === 'fail');
}

/**
 * The values that a variable began with, or nothing if they are too many to list.
 * @param {Start} start
 * @param {number} variable
 */
function firstValues({ declared, domains }, variable, most = Infinity) {
  if (declared[variable]?.length > 0) return declared[variable];
  const [min, max] = domains[variable];
  return max - min < most ? sequence(min, max) : [];
}

/** The domains at the top of one trail. */
class Domains {
  /**
   * @param {Start} start
   * @param {Fact | null} trail
   */
  constructor(start, trail) {
    this.start = start;
    /** @type {Fact[][]} For each variable, oldest first. */
    this.facts = start.domains.map(() => []);
    for (let fact = trail; fact; fact = fact.below) {
      const newer = this.facts[fact.atom[0]];
      // A move takes the place of the variable's earlier ones.
      if (fact.step.kind !== 'move' || newer.length === 0) newer.push(fact);
    }
    for (const facts of this.facts) facts.reverse();
  }

  /**
   * The fact that took a value away, if one did.
   * @param {number} variable
   * @param {number} value
   */
  remover(variable, value) {
    return this.facts[variable].find((fact) => !admits(fact.atom, value));
  }

  /**
   * The fact that gave a variable its value, if one did.
   * @param {number} variable
   */
  assignment(variable) {
    return this.facts[variable].find(isAssignment);
  }

  /**
   * What is left of a domain: the values from `min` to `max`, less the holes and any that were never
   * declared.
   * @param {number} variable
   * @returns {{min: number, max: number, holes: Set<number>, size: number}}
   */
  range(variable) {
    if (this.start.declared[variable]?.length > 0) {
      const left = this.values(variable);
      return { min: left[0], max: left[left.length - 1], holes: new Set(), size: left.length };
    }
    let [min, max] = this.start.domains[variable];
    /** @type {Set<number>} */
    const gone = new Set();
    for (const { atom: [, relation, value] } of this.facts[variable]) {
      if (relation === '!=') gone.add(value);
      if (relation === '=' || relation === '>=') min = Math.max(min, value);
      if (relation === '=' || relation === '<=') max = Math.min(max, value);
    }
    while (gone.has(min)) ++min;
    while (gone.has(max)) --max;
    const holes = new Set([...gone].filter((value) => min < value && value < max));
    return { min, max, holes, size: Math.max(max - min + 1 - holes.size, 0) };
  }

  /**
   * The values left, in order. The domain must be small.
   * @param {number} variable
   * @returns {number[]}
   */
  values(variable) {
    const declared = this.start.declared[variable] ?? [];
    if (declared.length > 0) return declared.filter((value) => !this.remover(variable, value));
    const { min, max, holes } = this.range(variable);
    return sequence(min, max).filter((value) => !holes.has(value));
  }

  /**
   * Each value that the variable began with, its fate, and the fact that settled it. The domain
   * must be small.
   * @param {number} variable
   * @returns {{value: number, fate: Fate, fact: Fact | undefined}[]}
   */
  fates(variable) {
    const assignment = this.assignment(variable);
    const forced = this.start.two_way && this.range(variable).size === 1;
    return firstValues(this.start, variable).map((value) => {
      if (assignment?.atom[2] === value) return { value, fate: 'chosen', fact: assignment };
      const fact = this.remover(variable, value);
      if (!fact) return { value, fate: forced ? 'forced' : 'open', fact };
      if (fact === assignment) return { value, fate: 'passed', fact };
      return { value, fate: fact.cause === 'refutation' && !isRenaming(fact) ? 'tried' : 'removed', fact };
    });
  }
}

/**
 * @param {number} first
 * @param {number} last
 */
function sequence(first, last) {
  return Array.from({ length: Math.max(last - first + 1, 0) }, (_, i) => first + i);
}
