'use strict';

/**
 * What has become of one value of one variable.
 * - chosen: the search or the problem gave it to the variable.
 * - forced: it is the last one left, in a search that spends no node on that.
 * - tried: the search has been through it and crossed it out.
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
    for (let fact = trail; fact; fact = fact.below) this.facts[fact.atom[0]].push(fact);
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
   * What is left of a domain: the values from `min` to `max`, less the holes.
   * @param {number} variable
   */
  range(variable) {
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
   */
  values(variable) {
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
    return sequence(...this.start.domains[variable]).map((value) => {
      if (assignment?.atom[2] === value) return { value, fate: 'chosen', fact: assignment };
      const fact = this.remover(variable, value);
      if (!fact) return { value, fate: forced ? 'forced' : 'open', fact };
      if (fact === assignment) return { value, fate: 'passed', fact };
      return { value, fate: fact.cause === 'refutation' ? 'tried' : 'removed', fact };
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
