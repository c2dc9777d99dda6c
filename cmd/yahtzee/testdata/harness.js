// Gives the verifier's modules the cases of verifier_test.go.

import { check } from '/verifier/check.js';
import { kniffel, yacht, yahtzee, yatzy } from '/verifier/dicegames.js';
import { buckets, cashOut } from '/verifier/sidegames.js';
import { totals } from '/verifier/state.js';

// The files of one match share most of their signatures, and each is checked once.
const verify = crypto.subtle.verify.bind(crypto.subtle);
const importKey = crypto.subtle.importKey.bind(crypto.subtle);
const text = new TextDecoder();
const known = new Map();
crypto.subtle.importKey = async (format, bytes, ...rest) => Object.assign(await importKey(format, bytes, ...rest), { id: bytes.toBase64() });
crypto.subtle.verify = (algorithm, key, signature, data) => {
  const id = key.id + signature.toBase64() + text.decode(data);
  return known.get(id) ?? known.set(id, verify(algorithm, key, signature, data)).get(id);
};

const cases = async () => (await fetch('/cases')).json();

export async function verdicts() {
  known.clear();
  return Promise.all((await cases()).map(async (files) => {
    const { status, end, problem, owing, outcome, rounds } = await check(files.map((file) => new File([Uint8Array.fromBase64(file)], 'file')));
    if (rounds) return { status: rounds[0].status };
    return {
      status, head: end?.head, totals: end && totals(end), cheat: problem?.seat ?? -1, step: problem?.step, owing: status === 'unfinished' ? owing : [],
      kind: outcome?.kind, winners: outcome?.winners, cheats: outcome?.cheats, decidedAt: outcome?.end.head, aloneFrom: outcome?.aloneFrom,
    };
  }));
}

export async function wrongScores() {
  const games = { 'yahtzee-forced': yahtzee('forced'), 'yahtzee-free': yahtzee('free'), 'yahtzee-none': yahtzee('none'), yatzy, kniffel, yacht };
  return (await cases()).filter(({ game, card, dice, scores }) => {
    const s = { cards: [{ points: card, upperBonus: 0, jokerBonus: 0 }], turn: 0, throws: 1, dice };
    return games[game].boxes.some((box) => {
      const entry = { type: 'score', box, points: scores[box]?.points ?? 0 };
      const foul = games[game].foul(s, entry);
      return scores[box] ? foul || totals(games[game].play(s, entry))[0] !== scores[box].total : !foul || foul.includes('worth');
    });
  }).map((wrong) => JSON.stringify(wrong));
}

export { buckets, cashOut };
