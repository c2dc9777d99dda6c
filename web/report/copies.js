// Two copies of a match can each follow the rules and still end differently. So each is
// held against those that the page has been given before.

/** @import { Report } from '../verifier/check.js' */
import { check } from '../verifier/check.js';

/** @type {Map<string, {lines: Set<string>, name: string}>} By match, the lines of the copies that agree. */
const agreed = new Map();
/** @type {Map<string, string>} By match, the name of a copy that showed cheating or a dispute. */
const troubled = new Map();

/** @type {(report: Report, name: string) => Promise<Report>} The verdict on all copies together, if that is worse. */
export async function withEarlierCopies(report, name) {
  const { end, status, lines = [] } = report;
  if (!end || status === 'damaged') return report;
  const { id } = end.opening;
  if (report.problem) {
    troubled.set(id, name);
    return report;
  }

  const earlier = agreed.get(id);
  const all = new Set([...(earlier?.lines ?? []), ...lines]);
  if (earlier) {
    const together = /** @type {Report} */ (await check([new File([[...all].join('\n')], 'the copies together')]));
    const isApart = Boolean(together.problem);
    const note = `This and the one from before (${earlier.name}) are copies of one match, and they ${isApart ? 'part' : 'agree'}.`;
    if (isApart) return { ...together, notes: [`${note} This is the verdict on both together.`] };
    report.notes.push(note);
  }
  agreed.set(id, { lines: all, name: earlier?.name ?? name });
  if (troubled.has(id)) report.notes.push(`Another copy of this match (${troubled.get(id)}) showed a problem that this one leaves out.`);
  return report;
}
