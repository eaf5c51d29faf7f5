'use strict';

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${count.toLocaleString('en-GB')} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * "a, b and c". A long list ends in "and 5 more".
 * @param {string[]} items
 */
function listed(items) {
  let length = 0;
  const shown = items.filter((item, i) => (length += item.length + 2) <= 150 || i === 0);
  if (shown.length < items.length) shown.push(`${items.length - shown.length} more`);
  const last = shown.pop() ?? '';
  return shown.length > 0 ? `${shown.join(', ')} and ${last}` : last;
}

/** Says in plain words what a step did, and why. */
class Narrator {
  /**
   * @param {Search} search
   * @param {Dialect} words
   * @param {View} view
   */
  constructor(search, words, view) {
    const groups = view.constraints?.filter(({ differ }) => differ) ?? [];
    /** @param {number[]} variables */
    this.mustDiffer = (variables) => groups.some(({ scope }) => variables.every((v) => scope.includes(v)));
    this.search = search;
    this.words = words;
  }

  /**
   * @param {Step} step
   * @returns {string}
   */
  tell(step) {
    switch (step.kind) {
      case 'start': return `The start: nothing has been tried yet.${this.givens(step)}`;
      case 'decide': return this.decision(step.facts[0]);
      case 'prune': return `${this.pruning(step.facts)}.`;
      case 'revise': return this.revision(step);
      case 'suppose': return this.supposition(step);
      case 'move': return this.move(step);
      case 'again': return this.newPass(step);
      case 'skip':
        return `Another ${this.words.noun} for ${this.words.variable(step.undone[0][0])} would be one ` +
          `discrepancy more than this pass allows, so it is left for the next.`;
      case 'fail': return `${this.failure(step)}. A dead end.`;
      case 'backtrack': return this.retreat(step);
      case 'solution': return `Solution ${step.totals.solutions}: every constraint holds.`;
      case 'end': return this.ending(step);
    }
  }

  /**
   * What has become of one value.
   * @param {Domains} domains
   * @param {number} variable
   * @param {number} value
   */
  explain(domains, variable, value) {
    const option = this.words.option(variable, value);
    const fact = domains.remover(variable, value);
    const assignment = domains.assignment(variable);
    if (assignment && (!fact || fact === assignment)) {
      const origin = assignment.cause === 'decision'
        ? `was the choice of ${this.search.repairs ? 'move' : 'node'} ${assignment.step.node.number}` : 'is given';
      return `${capitalised(this.choice(assignment.atom))} ${origin}.`;
    }
    if (!fact) return `Nothing has ruled out ${option}.`;
    if (isRenaming(fact)) {
      const tried = domains.facts[variable].filter((other) =>
        other.cause === 'refutation' && !isRenaming(other) && other.step.index < fact.step.index).at(-1);
      const twin = tried ? `${this.words.noun} ${this.words.value(variable, tried.atom[2])}` : 'one';
      return `${capitalised(option)} was never tried: it is interchangeable with ${twin}, which was.`;
    }
    if (fact.cause === 'refutation') return `The search has been through ${option} already.`;
    return `${this.pruning([{ ...fact, atom: [variable, '!=', value] }])}.`;
  }

  /** @param {Atom} atom */
  choice(atom) {
    return atom[1] === '=' ? this.words.choice(atom[0], atom[2]) : `the loss of ${this.loss(atom)}`;
  }

  /**
   * The values that an atom takes away.
   * @param {Atom} atom
   */
  loss([variable, relation, value]) {
    const { noun, option } = this.words;
    if (relation === '!=') return option(variable, value);
    const which = { '=': 'but', '<=': 'after', '>=': 'before' }[relation];
    const edge = this.words.value(variable, value);
    return `every ${noun} of ${this.words.variable(variable)} ${which} ${edge}`;
  }

  /**
   * The values that some facts take away.
   * @param {Fact[]} facts
   */
  losses(facts) {
    const atoms = facts.map((fact) => fact.atom).sort((a, b) => a[0] - b[0] || a[2] - b[2]);
    const [[, , value]] = atoms;
    const oneValue = atoms.length > 1 && atoms.every((atom) => atom[1] === '!=' && atom[2] === value);
    const together = oneValue && this.words.options?.(atoms.map((atom) => atom[0]), value);
    return together || listed(atoms.map((atom) => this.loss(atom)));
  }

  /**
   * What some causes say: the choices among them, and then the domains of their other variables.
   * @param {Atom[]} causes
   */
  culprits(causes) {
    const choices = causes.filter((atom) => atom[1] === '=');
    const others = variablesOf(causes).filter((v) => choices.every((atom) => atom[0] !== v));
    const named = listed([...new Set(choices.map((atom) => this.choice(atom)))]);
    const left = others.length > 0 ? `what is left of ${listed(others.map(this.words.variable))}` : '';
    return [named, left].filter(Boolean).join(choices.length > 1 ? ', and ' : ' and ');
  }

  /**
   * A sentence up to the object of "rules out".
   * @param {Fact} fact
   */
  agent(fact) {
    if (fact.cause === 'refutation') return `Unused ${this.words.noun}s are interchangeable, so this also rules out`;
    if (fact.cause === 'premise' && fact.step.totals.solutions > 0) {
      return 'The need to beat the last solution rules out';
    }
    if (fact.step.supposed) return 'Arc consistency fails on that supposition, which rules out';
    const causes = outsideCauses(fact);
    const [variable, ...more] = variablesOf(causes);
    if (variable === undefined) return 'The problem itself rules out';
    if (more.length > 0) {
      const hall = this.hallSet(fact, [variable, ...more]);
      if (hall) return `${hall}, which rules out`;
      const rule = this.words.rule?.([variable, ...more, fact.atom[0]]);
      return rule ? `${rule}, which rules out` : `Together, ${this.culprits(causes)} rule out`;
    }
    const past = new Domains(this.search.start, fact.below);
    const assignment = past.assignment(variable);
    if (assignment) return `${capitalised(this.choice(assignment.atom))} rules out`;
    const name = this.words.variable(variable);
    const { size } = past.range(variable);
    if (size > 4) return `Every ${this.words.noun} left for ${name} rules out`;
    const left = listed(past.values(variable).map((value) => this.words.value(variable, value)));
    const [plural, which] = size > 1 ? ['s', 'and each'] : ['', 'which'];
    return `${capitalised(name)} has only the ${this.words.noun}${plural} ${left} left, ${which} rules out`;
  }

  /**
   * Says so if some variables have only as many values as they are, and the fact takes just such
   * values from another.
   * @param {Fact} fact
   * @param {number[]} variables
   */
  hallSet({ atom, below, step }, variables) {
    if (step.arc || !this.mustDiffer([atom[0], ...variables])) return '';
    const past = new Domains(this.search.start, below);
    if ([atom[0], ...variables].some((v) => past.range(v).size > 256)) return '';
    const values = [...new Set(variables.flatMap((v) => past.values(v)))].sort((a, b) => a - b);
    const lost = past.values(atom[0]).filter((value) => !admits(atom, value));
    if (values.length !== variables.length || !lost.every((value) => values.includes(value))) return '';
    const who = listed(variables.sort((a, b) => a - b).map(this.words.variable));
    const [noun, written] = this.words.shared?.(variables[0], values) ??
      [this.words.noun, values.map((value) => this.words.value(variables[0], value))];
    return `${capitalised(who)} need all of the ${noun}s ${listed(written)} between them: a Hall set`;
  }

  /**
   * @param {Atom} first
   * @param {Atom} second
   */
  clashNote(first, second) {
    const clash = this.words.clash(first, second);
    return clash && ` (${clash})`;
  }

  /** @param {Fact[]} facts They all blame the same variables. */
  pruning(facts) {
    const { atom, because } = facts[0];
    const oneOnOne = facts.length === 1 && atom[1] === '!=' && because.length === 1;
    const note = oneOnOne && because[0][1] === '=' ? this.clashNote(because[0], atom) : '';
    const rule = because.length > 0 && !facts[0].step.supposed && this.words.constraint?.(
      variablesOf([...because, ...facts.map((fact) => fact.atom)]));
    return `${this.agent(facts[0])} ${this.losses(facts)}${rule ? ` (${rule})` : note}`;
  }

  /** @param {Step} step */
  revision({ arc, index }) {
    const [mine, theirs] = (arc ?? []).map(this.words.variable);
    const verdict = this.search.steps[index + 1].arc === arc ? 'Not all have one' : 'All have one';
    return `Revise ${mine} against ${theirs}: each of its ${this.words.noun}s needs a support there. ${verdict}.`;
  }

  /** @param {Step} step */
  supposition({ supposed, index }) {
    const [variable, , value] = /** @type {Atom} */ (supposed);
    const fails = this.search.steps[index + 1].supposed === supposed;
    return `Suppose ${this.words.option(variable, value)}, and make all arcs consistent: ` +
      `${fails ? 'some' : 'no'} variable is left without a ${this.words.noun}.`;
  }

  /** @param {Step} step */
  move({ facts: [{ atom, below }], because, broken, node }) {
    const [variable, , value] = atom;
    const old = new Domains(this.search.start, below).facts[variable].find(({ step }) => step.kind === 'move');
    const name = capitalised(this.words.variable(variable));
    const why = old ? `${name} is in conflict` : `${name} has no ${this.words.noun} yet`;
    const written = this.words.value(variable, value);
    const deed = old?.atom[2] === value ? `It stays at ${written}` : `It takes ${written}`;
    const others = listed([...new Set(because.map((clash) => this.choice(clash)))]);
    return `Move ${node.number.toLocaleString('en-GB')}. ${why}. ${deed}, where it breaks ` +
      `${others ? `the fewest constraints, with ${others}` : 'no constraint'}. Broken in all: ${broken}.`;
  }

  /** @param {Step} step */
  newPass({ discrepancies }) {
    if (discrepancies === undefined) return 'Start over, and forget all that has been tried.';
    if (discrepancies === 0) return 'The first pass follows the value order, with no discrepancy.';
    const times = discrepancies === 1 ? 'once' : `${discrepancies} times`;
    return `Start over. In this pass a path may leave the value order ${times}.`;
  }

  /** @param {Step} step */
  givens({ facts }) {
    const given = facts.filter(isAssignment).map((fact) => this.choice(fact.atom));
    const barred = facts.filter((fact) => !isAssignment(fact)).map((fact) => this.loss(fact.atom));
    return [
      given.length > 0 ? ` The problem gives ${listed(given)}.` : '',
      barred.length > 0 ? ` The problem rules out ${listed(barred)}.` : '',
    ].join('');
  }

  /** @param {Fact} fact */
  decision({ atom, cause, below, step }) {
    const [variable, relation, value] = atom;
    const node = `Node ${step.node.number.toLocaleString('en-GB')}`;
    if (this.search.steps[step.index - 1].learnt) {
      return `${node}. What was learnt now rules out ${this.loss(atom)}.`;
    }
    if (cause !== 'decision') return `${node}. Take the other branch: rule out ${this.loss(atom)}.`;
    if (relation !== '=') return `${node}. Try ruling out ${this.loss(atom)}.`;
    const { size } = new Domains(this.search.start, below).range(variable);
    const { noun, attempt } = this.words;
    const among = size === 1 ? `the last ${noun}` : `one of ${counted(size, noun)}`;
    return `${node}. ${attempt(variable, value)}, ${among} left for ${this.words.variable(variable)}.`;
  }

  /** @param {Step} step */
  failure({ facts, because }) {
    if (facts.length > 0) {
      const name = this.words.variable(facts[0].atom[0]);
      return `${this.pruning(facts)}, so ${name} has no ${this.words.noun} left`;
    }
    const variables = variablesOf(because);
    if (variables.length === 0) return 'The constraints cannot all hold';
    if (variables.length === 1) return `${capitalised(this.culprits(because))} breaks a constraint`;
    if (because.length > 2 || because.some((atom) => atom[1] !== '=')) {
      const rule = this.words.rule?.(variables);
      return rule ? `${rule}, and no longer can` : `Together, ${this.culprits(because)} break a constraint`;
    }
    const [first, second] = because;
    return `${capitalised(this.choice(first))} clashes with ${this.choice(second)}${this.clashNote(first, second)}`;
  }

  /** @param {Step} step */
  retreat(step) {
    const [target, ...skipped] = step.undone.map((atom) => this.choice(atom));
    const before = this.search.steps[step.index - 1];
    if (step.learnt) return this.lesson(step.learnt, [target, ...skipped]);
    if (before.kind === 'skip') return `Take back ${target}.`;
    if (!['fail', 'solution', 'backtrack'].includes(before.kind)) {
      return `Restart: take back ${listed([target, ...skipped])}.`;
    }
    const stuck = before.kind === 'backtrack' && this.words.variable(before.undone[0][0]);
    const blamed = listed(step.because.map((atom) => this.choice(atom)));
    let text = `Take back ${target}`;
    if (skipped.length > 0 && blamed === '') return 'Restart: take back every decision.';
    if (skipped.length > 0) {
      const where = stuck ? ` at ${stuck}` : '';
      text = `The dead end${where} is blamed on ${blamed}, and not on ${listed(skipped)}. ` +
        `So jump back to the latest decision to blame, and take back ${target}`;
    } else if (stuck) {
      const why = blamed ? ' that may be to blame' : '';
      text = `${capitalised(stuck)} is used up, so take back the latest decision${why}: ${target}`;
    } else if (before.kind === 'solution') {
      text += ', to look for more solutions';
    } else {
      text += ', which led to the dead end';
    }
    const variable = step.undone[0][0];
    if (new Domains(this.search.start, step.trail).range(variable).size > 0) return `${text}.`;
    return `${text}. That was the last ${this.words.noun} of ${this.words.variable(variable)}.`;
  }

  /**
   * @param {Atom[]} nogood
   * @param {string[]} undone
   */
  lesson(nogood, undone) {
    const causes = listed(nogood.map((atom) => this.choice(atom)));
    const verdict = nogood.length > 1 ? 'cannot go together' : 'leads to no further solution';
    return `Learn that ${causes} ${verdict}, and take back ${listed(undone)}.`;
  }

  /** @param {Step} step */
  ending({ index, totals }) {
    const { end, repairs, steps } = this.search;
    const found = `${counted(totals.solutions, 'solution')} in ${counted(totals.nodes, repairs ? 'move' : 'node')}`;
    if (end?.reason === 'cut') {
      return `The trace is cut here, after ${counted(end.events, 'event')}, with ${found} so far.${this.count()}`;
    }
    if (end?.reason === 'exhausted') return `No branch is left that could help. The end: ${found}.${this.count()}`;
    if (steps[index - 1].kind === 'solution') return `The search stops at this solution: ${found}.`;
    return totals.nodes > 0 ? `The search was stopped: ${found}.` : 'The end: no decision was taken.';
  }

  /** How the count of the command follows from the solutions of the search, where the two differ. */
  count() {
    const { count, weights, symmetries } = this.search.end ?? {};
    if (count === undefined) return '';
    /** @param {string | number} number */
    const grouped = (number) => BigInt(number).toLocaleString('en-GB');
    if (symmetries !== undefined) {
      return ` Solutions that one of the ${symmetries} symmetries turns into each other are one class, ` +
        `so the count is ${grouped(count)}.`;
    }
    const terms = Object.entries(weights ?? {}).map(([weight, times]) => `${grouped(times)} × ${grouped(weight)}`);
    return ` Each stands for all its renamings of the interchangeable ${this.words.noun}s, ` +
      `so the count is ${terms.join(' + ')} = ${grouped(count)}.`;
  }
}
