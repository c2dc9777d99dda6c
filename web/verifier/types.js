// The verifier follows docs/protocol.md, and shares no code with the game. It takes text and
// gives a verdict: it draws nothing, and stores and fetches nothing. These are its shapes.

/** @import { Stream } from './stream.js' */

/** @typedef {null | boolean | number | string | object} Json */
/** @typedef {Record<string, Json | undefined>} Fields */
/** @typedef {{number: number, text: string}} Line What should be one entry. */
/** @typedef {{name: string, key: string, nonce: string}} Player */

/**
 * @typedef {object} Opening
 * @property {string} id
 * @property {string} game
 * @property {Fields} options
 * @property {string} created
 * @property {Record<string, string | undefined>} meta
 * @property {Player[]} players
 * @property {Player} [witness] in the seat after theirs
 */

/**
 * An entry whose signature is good. It has only the fields of its type.
 * @typedef {{
 *   id: string, line: number, step: number, seat: number, type: string, prev: string, sig: string,
 *   seed: string, salt: string, next: string, totals: number[], seats: number[],
 *   keep: number[], box: string, points: number, tile: number, commitment: string, mine: boolean
 * }} Entry
 */

/** @typedef {{points: Record<string, number>, upperBonus: number, jokerBonus: number}} Card */
/** @typedef {{number: number, shares: Entry[], key: string, stream: Stream}} Roll */
/** @typedef {{awaits: string, commitment: string, picks: number[], hit: boolean}} Board */

/**
 * A match between two steps, and how it got there.
 * @typedef {object} State
 * @property {Opening} opening
 * @property {Game} game
 * @property {number} step that is open
 * @property {string} head
 * @property {'accept' | 'order' | 'play' | 'seal' | 'sealed'} phase
 * @property {number[]} seated the players who are not dropped
 * @property {number[]} witness its seat, if there is one and it is not dropped
 * @property {number[]} order of play
 * @property {number} turn
 * @property {number} roll its number
 * @property {(Entry & {roll: number})[]} promises by seat, the entry whose `next` it must open, and the number to which that is bound
 * @property {Entry[]} shares that have opened theirs in this roll
 * @property {Card[]} cards
 * @property {number[]} dice
 * @property {number[]} keep
 * @property {number} throws in this turn
 * @property {Board} [board] being played, in Mines
 * @property {State} [before]
 * @property {Entry[]} closers of the step before
 * @property {Roll} [rolled] by them
 * @property {number[]} [drawn] from that roll: a ball's path, or the mines
 */

/** @typedef {{seats: number[], types: string[]}} Duty */

/**
 * @typedef {object} Game
 * @property {string[]} boxes of the card, one for each round
 * @property {string[]} moves the types of entry that it adds
 * @property {number} fewest seats with which it goes on
 * @property {(s: State) => Duty} duty
 * @property {(s: State, e: Entry) => string | Promise<string>} foul the rule that an owed entry breaks, if any
 * @property {(s: State, e: Entry) => Partial<State>} play
 * @property {(s: State, stream: Stream) => Promise<Partial<State>>} rolled
 */

/** @typedef {{reason: string, line?: number, step?: number, seat?: number}} Problem */

/**
 * @typedef {object} Outcome
 * @property {'sealed' | 'forfeit' | 'disqualified'} kind
 * @property {number[]} winners
 * @property {number[]} cheats
 * @property {State} end of the chain that decided it
 * @property {number} aloneFrom the step from which one machine rolled alone, or 0
 */

/**
 * @typedef {object} Verdict
 * @property {'unreadable' | 'unsupported' | 'damaged' | 'cheated' | 'disputed' | 'unfinished' | 'finished'} status
 * @property {State} [end] of the sound part
 * @property {Problem} [problem]
 * @property {Outcome} [outcome]
 * @property {Entry[]} [open] what has been signed in the step after the sound part
 * @property {number[]} [owing]
 */

export {};
