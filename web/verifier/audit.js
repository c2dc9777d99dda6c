// The verdict on the lines of a chain file. Start reading here.

/** @import { Tree } from './tree.js' */
/** @import { Entry, Fields, Game, Json, Line, Opening, Problem, State, Verdict } from './types.js' */
import { publicKey } from './crypto.js';
import { kniffel, yacht, yahtzee, yatzy } from './dicegames.js';
import { exactly, matching, readEntry, readOpening, seatsOf } from './entries.js';
import { parseObject, quoted } from './json.js';
import { outcomeOf } from './outcome.js';
import { pauseNowAndThen } from './pause.js';
import { mines, plinko } from './sidegames.js';
import { chainTo, duty, except, firstState, signers, signing } from './state.js';
import { grow } from './tree.js';

export const anotherMatch = 'it opens another match';

/** @type {(lines: Line[]) => Promise<Verdict>} */
export async function audit(lines) {
  const opening = await findOpening(lines);
  if ('status' in opening) return opening;
  const game = gameOf(opening);
  if (!game) return { status: 'unsupported', problem: { reason: `this page does not know the game ${quoted(opening.game)} with the options ${quoted(opening.options)}` } };

  const { entries, damage } = await readLines(lines, opening, game);
  entries.sort((a, b) => a.step - b.step || a.seat - b.seat || a.line - b.line);
  const root = firstState(opening, game);
  const tree = await grow(root, entries);
  const verdict = verdictOn(tree, root, entries);
  if (damage) Object.assign(verdict, { status: 'damaged', problem: damage });
  return { ...verdict, outcome: outcomeOf(tree, verdict.status) };
}

/** @type {(lines: Line[]) => Promise<Opening | Verdict>} The first valid one, or the verdict on a file with none. */
async function findOpening(lines) {
  /** @type {Verdict} */
  let verdict = { status: 'damaged', problem: { reason: 'the opening entry, which names the players, is missing or cannot be read' } };
  for (const { number: line, text } of lines) {
    await pauseNowAndThen();
    const fields = parseObject(text);
    if (fields?.type !== 'match') continue;
    const opening = await readOpening(fields);
    if (typeof opening !== 'string') return opening;
    if (typeof fields.version === 'number' && fields.version !== 1 && !(fields.version === 2 && 'witness' in fields)) {
      verdict = { status: 'unsupported', problem: { reason: `this page does not know version ${fields.version} of the protocol`, line } };
    } else if (verdict.status === 'damaged') {
      verdict.problem = { reason: `the opening entry is not valid: ${opening}`, line };
    }
  }
  return verdict;
}

/** @type {(opening: Opening) => Game | false} */
function gameOf({ game, options, witness }) {
  /** @type {(low: number, high: number) => (value: Json | undefined) => boolean} */
  const within = (low, high) => (value) => typeof value === 'number' && value >= low && value <= high;
  switch (game) {
    case 'yahtzee': return exactly({ joker: matching(/^(forced|free|none)$/) })(options) && yahtzee(/** @type {'forced'} */ (options.joker));
    case 'yatzy': return exactly({})(options) && yatzy;
    case 'kniffel': return exactly({})(options) && kniffel;
    case 'yacht': return exactly({})(options) && yacht;
    case 'plinko': return exactly({ payouts: within(1, 1), rows: within(8, 16) })(options) && plinko(Number(options.rows));
    case 'mines': return !witness && exactly({ payouts: within(1, 1), mines: within(1, 24) })(options) && mines(Number(options.mines));
    default: return false;
  }
}

/** @type {(lines: Line[], opening: Opening, game: Game) => Promise<{entries: Entry[], damage?: Problem}>} */
async function readLines(lines, opening, game) {
  const keys = await Promise.all(seatsOf(opening).map(({ key }) => publicKey(key)));

  /** @type {(fields: Fields | undefined) => Promise<Entry | string | null>} Null is the match's own opening. */
  async function read(fields) {
    if (!fields) return 'it is not a JSON object, or has a field twice';
    if (fields.type !== 'match') return readEntry(fields, opening, game, keys);
    const other = await readOpening(fields);
    if (typeof other === 'string') return other;
    return other.id === opening.id ? null : anotherMatch;
  }

  const entries = [];
  let damage;
  for (const { number: line, text } of lines) {
    await pauseNowAndThen();
    const found = await read(parseObject(text));
    if (typeof found === 'string') damage ??= { reason: `this line is no entry of the match: ${found}`, line };
    else if (found) entries.push({ ...found, line });
  }
  return { entries, damage };
}

/** @type {(tree: Tree, root: State, entries: Entry[]) => Verdict} */
function verdictOn({ accusations, branches }, root, entries) {
  const [proof] = accusations.sort((a, b) => a.provedIn - b.provedIn || a.seat - b.seat);
  if (proof) return { status: 'cheated', end: proof.soundTo, problem: proof };

  const [end, ways] = [...branches].find(([, after]) => after.length !== 1) ?? [root, []];
  const open = entries.filter((e) => e.step === end.step && e.prev === end.head && signing(end).includes(e.seat));
  if (ways.length) return { status: 'disputed', end, open, problem: { reason: `from here the match went on in ${ways.length} different ways`, step: end.step } };

  const chain = chainTo(end);
  const stray = entries.find((e) => signing(end).includes(e.seat) && chain[e.step - 1]?.head !== e.prev);
  if (stray) {
    const step = Math.min(stray.step, end.step);
    return { status: 'damaged', end, problem: { reason: 'a line is missing, so the match breaks off before it reaches this one', line: stray.line, step } };
  }
  if (end.phase === 'sealed') return { status: 'finished', end };
  return { status: 'unfinished', end, open, owing: except(duty(end).seats, signers(open.filter((e) => e.type !== 'drop'))) };
}
