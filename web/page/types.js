// What the table sends; state.go, match.go and boards.go say what each field means.

/**
 * @typedef {{machine: string, closed: boolean, me: Me?, game: Game?, lobby: Lobby?, match: Match?, talk: Line[], question: Question?}} State
 * @typedef {{name: string, key: string, seated: boolean, asking: boolean}} Me
 * @typedef {{title: string, rules: string, howTo: string[], whyFair: string[]}} Game
 * @typedef {{people: {name: string, role: string}[], progress: string, awaited: boolean}} Lobby
 * @typedef {{number: number, name: string, text: string}} Line
 * @typedef {{id: number, text: string, yes: string}} Question
 *
 * @typedef {object} Match
 * @property {string} id
 * @property {number} step
 * @property {number} round
 * @property {number} rounds
 * @property {number} rolls
 * @property {number} seat
 * @property {number} turn
 * @property {boolean} myMove
 * @property {'' | 'waits' | 'computer'} break
 * @property {string} status
 * @property {string[]} notes
 * @property {Line[]} log
 * @property {Player[]} players
 * @property {number[]} order
 * @property {Row[]} rows
 * @property {Dice?} dice
 * @property {Plinko?} plinko
 * @property {Mines?} mines
 * @property {{seats: number, names: string, question: string}?} drop
 * @property {string} idle
 * @property {Result?} result
 *
 * @typedef {{name: string, total: number, rank: number, chance: string, tag: string, wins: string}} Player
 * @typedef {{title: string, bonus: boolean, cells: string[], pace: string[], preview: Preview?}} Row
 * @typedef {{box: number, points: number, warning: string}} Preview
 * @typedef {{faces: number[], keep: number, thrown: number, left: number, rolling: boolean, fiveAlike: string, sensible: number}} Dice
 * @typedef {{payouts: number[], path: number[], seat: number}} Plinko
 * @typedef {{tiles: {name: string, shows: 'hidden' | 'safe' | 'mine' | 'hit'}[], choices: string[]}} Mines
 * @typedef {{headline: string, won: boolean, ranked: boolean, rematch: boolean, eager: number[]}} Result
 */

/**
 * What a page posts; see intents.go.
 * @typedef {object} Intent
 * @property {'sit' | 'move' | 'keep' | 'say' | 'break' | 'drop' | 'stand-in' | 'answer' | 'rematch' | 'leave'} do
 * @property {string} [match]
 * @property {number} [step]
 * @property {string} [move]
 * @property {number} [keep]
 * @property {number} [box]
 * @property {number} [tile]
 * @property {string} [text]
 * @property {number} [seats]
 * @property {number} [id]
 * @property {boolean} [yes]
 */

/**
 * What only this page knows.
 * @typedef {object} Local
 * @property {boolean} watching
 * @property {boolean} cards shown in place of the result
 * @property {number?} seat whose card was asked for
 * @property {number?} keep
 * @property {number?} box
 * @property {string} sent the move that the table has yet to show
 * @property {number} read the number of the last line of talk that was seen
 * @property {'talk' | 'menu' | 'rules' | {text: string, yes: string, intent: Intent} | null} sheet
 */

/**
 * What a view draws, and how it answers a tap.
 * @typedef {{state: State, local: Local, change: (local: Partial<Local>) => void, send: (intent: Intent) => Promise<boolean>}} Screen
 */

export {};
