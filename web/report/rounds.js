// The verdict on GFS records, and each one's path or board.

/** @import { Records } from '../verifier/check.js' */
import { h } from '../page/dom.js';
import { quoted } from '../verifier/json.js';
import { upTo } from '../verifier/stream.js';
import { minefieldView, pathView } from './boards.js';
import { aside, banner, counted, section } from './phrases.js';

const maxRoundsDrawn = 100;
// In the order in which records are shown.
const titles = { failed: '✕ Failed', unreadable: '? Could not be read', unsupported: '… Cannot be checked here', verified: '✓ Verified' };
const example = '{"spec":"GFS/1.0","game":"mines","params":{"mines":3},"serverSeed":"5c1f…","commitment":"ab37…","clientSeed":"lucky","nonce":42,"cursor":2,"result":[9,17,22]}';

/** @type {(records: Records) => Element[]} */
export function recordsView({ status, rounds, notes }) {
  /** @param {string} status */
  const those = (status) => rounds.filter((round) => round.status === status);
  const heading = {
    verified: rounds.length > 1 ? `All ${counted(rounds.length, 'record')} check out` : 'This record checks out',
    failed: `${those('failed').length} of ${counted(rounds.length, 'record')} failed`,
    unsupported: `${those('unsupported').length} of ${counted(rounds.length, 'record')} cannot be checked here`,
    unreadable: rounds.length > 1 ? 'Not all of these records could be read' : 'This record could not be read',
  }[status];
  return [
    banner(status === 'verified' ? 'good' : status === 'failed' ? 'bad' : 'faint', heading,
      status === 'unreadable' && [
        h('p', {}, 'That does not make it false. Copy it again from where it came from. A record looks like this:'),
        h('pre', {}, example),
      ],
      h('p', {}, 'A record checks out if its server seed fits the commitment, and the seeds give its result. ',
        'Whether that commitment was shown before play, and who signed, is for you to know.'),
      notes.map((note) => h('p.note', {}, note)),
      rounds.length > maxRoundsDrawn && aside(`The first ${maxRoundsDrawn} are shown, failures first.`)),
    h('div.columns', {}, Object.keys(titles).flatMap(those).slice(0, maxRoundsDrawn).map(roundView)),
  ];
}

/** @type {(round: Records['rounds'][number]) => Element} */
function roundView({ status, reasons, record, drawn, file, number }) {
  /** @type {(numbers: number[]) => Element} */
  const picture = (numbers) => (record.game === 'plinko' ? pathView(numbers, upTo(numbers.length + 1), 0) : minefieldView(numbers));
  const { path: claimed } = record.game === 'plinko' ? Object(record.result) : { path: record.result };
  const differs = status === 'failed' && drawn && Array.isArray(claimed) && String(claimed) !== String(drawn);
  const isDrawable = differs && claimed.length <= 25 && claimed.every((n) => upTo(record.game === 'plinko' ? 2 : 25).includes(n));
  return section(titles[status],
    aside(`Line ${number} of ${file}`, 'game' in record && `: game ${quoted(record.game)}, bet number ${quoted(record.nonce)}`),
    reasons.map((reason) => h(`p.${status === 'failed' ? 'bad' : ''}`, {}, `${reason}.`)),
    drawn && h('div.pair', {},
      h('figure', {}, picture(drawn), h('figcaption.small', {}, 'What the seeds give')),
      isDrawable && h('figure', {}, picture(claimed), h('figcaption.small.bad', {}, 'What the record says'))));
}
