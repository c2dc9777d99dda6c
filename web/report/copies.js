// Two copies of a match can each follow the rules and still end differently. So each is
// held against those that the page has been given before.

/** @import { Report } from '../verifier/check.js' */
import { check } from '../verifier/check.js';

/** @type {Map<string, Set<string>>} By match, the lines of all its copies. */
const seen = new Map();

/** @type {(report: Report) => Promise<Report>} The verdict on all copies together, if they show a problem. */
export async function withEarlierCopies(report) {
  const { end, status, lines = [], notes } = report;
  if (!end || status === 'damaged') return report;
  const earlier = seen.get(end.opening.id);
  const all = new Set([...(earlier ?? []), ...lines]);
  seen.set(end.opening.id, all);
  if (!earlier || (report.problem && all.size === new Set(lines).size)) return report;

  const together = /** @type {Report} */ (await check([new File([[...all].join('\n')], 'the copies together')]));
  return together.problem
    ? { ...together, notes: ['This and what was given before are copies of one match, and they part. This is the verdict on them together.'] }
    : { ...report, notes: [...notes, 'This and what was given before are copies of one match, and they agree.'] };
}
