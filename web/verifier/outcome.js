// Who has won, and on what grounds.

/** @import { Tree } from './tree.js' */
/** @import { Outcome, State, Verdict } from './types.js' */
import { chainTo, everyone, except, isDone, signing, totals } from './state.js';
import { parting } from './tree.js';

/** @type {(s: State, seat: number) => number} The lowest seat of the machine that signs for a seat. */
export function machineOf(s, seat) {
  const at = (s.opening.players[seat] && s.opening.meta[`at.${seat}`]) ?? '';
  return /^[+-]?\d+$/.test(at) && Number(at) >= 0 && Number(at) < seat ? machineOf(s, Math.abs(Number(at))) : seat;
}

/** @type {(s: State, seats: number[]) => number[]} */
const withHousemates = (s, seats) => everyone(s).filter((seat) => seats.some((other) => machineOf(s, other) === machineOf(s, seat)));

/** @param {State} s */
export const contenders = (s) => everyone(s).filter((seat) => s.seated.includes(seat) || isDone(s, seat));

/** @type {(s: State, seats: number[]) => number[]} */
const leaders = (s, seats) => seats.filter((seat) => seats.every((other) => totals(s)[other] <= totals(s)[seat]));

/** @param {State} s The seats of all other machines, if one alone is seated. */
function leftBehind(s) {
  const machine = withHousemates(s, s.seated.slice(0, 1));
  return except(s.seated, machine).length ? [] : except(everyone(s), machine);
}

/** @param {State} end */
function aloneFrom(end) {
  const alone = chainTo(end).filter((s) => leftBehind(s).length);
  return alone.some((s) => s.rolled) ? alone[0].step : 0;
}

/** @type {(end: State) => Outcome} */
function bySeal(end) {
  const isForfeit = leftBehind(end).length > 0 && !leftBehind(end).some((seat) => isDone(end, seat));
  return { kind: isForfeit ? 'forfeit' : 'sealed', winners: leaders(end, contenders(end)), cheats: [], end, aloneFrom: aloneFrom(end) };
}

/** @type {(tree: Tree, root: State, cheats: number[]) => State} As far as the honest seats got together. */
function honestEnd({ branches, latest }, root, cheats) {
  const lasts = [...latest].filter(([seat]) => except(everyone(root), cheats).includes(seat)).map(([, s]) => s);
  const tips = lasts.filter((s) => !lasts.some((other) => other !== s && parting(s, other) === s));
  if (new Set(tips).size > 1) return tips.reduce(parting);
  for (let end = tips[0] ?? root; ;) {
    const next = branches.get(end)?.find((s) => s.closers[0].type !== 'drop' || except(s.seated, cheats).length);
    if (!next) return end;
    end = next;
  }
}

/** @type {(tree: Tree, root: State) => Outcome} */
function byDisqualification(tree, root) {
  const accused = signing(root).filter((seat) => tree.accusations.some((a) => a.seat === seat));
  const players = except(accused, root.witness);
  const out = everyone(root).some((seat) => machineOf(root, seat) > 0) ? withHousemates(root, players) : players;
  const cheats = [...out, ...except(accused, players)];
  const end = honestEnd(tree, root, cheats);
  const left = except(contenders(end), cheats);
  const winners = (left.length === 1 && out.length) || left.every((seat) => isDone(end, seat)) ? leaders(end, left) : [];
  return { kind: 'disqualified', winners, cheats, end, aloneFrom: aloneFrom(end) };
}

/** @type {(tree: Tree, status: Verdict['status']) => Outcome | undefined} */
export function outcomeOf(tree, status) {
  const states = [...tree.branches.keys()];
  const endings = states.filter((s) => s.phase === 'sealed').map(bySeal);
  const byAll = endings.filter(({ end }) => end.seated.length === end.opening.players.length);
  if (byAll.length === 1) return byAll[0];
  if (status === 'finished') return endings[0];
  if (status === 'cheated') return byDisqualification(tree, states[0]);
  const agree = endings.every((o) => o.kind === 'sealed' && !o.aloneFrom && String(o.winners) === String(endings[0].winners));
  return status === 'disputed' && agree ? endings[0] : undefined;
}
