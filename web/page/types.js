// What the table sends; state.go, match.go, boards.go and lookback.go say what each field means.

/**
 * @typedef {object} State
 * @property {string} machine
 * @property {string} address
 * @property {boolean} closed
 * @property {boolean} seatless
 * @property {string} leader
 * @property {Phone[]} phones
 * @property {Me?} me
 * @property {Game?} game
 * @property {Lobby?} lobby
 * @property {Match?} match
 * @property {string} season
 * @property {Line[]} talk
 * @property {Question?} question
 *
 * @typedef {{name: string, key: string, coming: boolean, late: boolean}} Phone
 * @typedef {Phone & {keyWords: string, seated: boolean, leads: boolean, asking: string}} Me
 * @typedef {{title: string, rules: string, howTo: string[]}} Game
 * @typedef {{title: string, terms: string, people: Person[], progress: string, awaited: string[], join: string, settings: Setting[], levels: string[]}} Lobby
 * @typedef {{name: string, key: string, role: string, seat: number}} Person
 * @typedef {{name: string, choices: {label: string, chosen: boolean}[]}} Setting
 * @typedef {{number: number, name: string, text: string}} Line
 * @typedef {{id: number, text: string, yes: string, no: string}} Question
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
 * @property {Turn[]} turns
 * @property {{left: string, share: number, running: boolean, hurry: boolean}?} clock
 * @property {boolean} hints
 * @property {boolean} alone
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
 * @typedef {{step: number, seat: number, points: number, row: number, text: string, feat: boolean}} Turn
 * @typedef {{name: string, total: number, rank: number, chance: string, tag: string, wins: string, bonus: Bonus?}} Player
 * @typedef {{have: number, target: number, pace: string}} Bonus
 * @typedef {{title: string, bonus: boolean, cells: string[], preview: Preview?}} Row
 * @typedef {{box: number, points: number, warning: string}} Preview
 * @typedef {{faces: number[], keep: number, thrown: number, left: number, rolling: boolean, fiveAlike: string, sensible: number}} Dice
 * @typedef {{payouts: number[], path: number[], seat: number, falling?: boolean}} Plinko
 * @typedef {{tiles: {name: string, shows: 'hidden' | 'safe' | 'mine' | 'hit'}[], choices: string[]}} Mines
 * @typedef {{title: string, note: string, winners: number[], ranked: boolean, rematch: boolean, eager: number[]}} Result
 *
 * @typedef {{step: number, text: string, keep: number, box: number?}} Hint
 * @typedef {{heading: string, columns: string[], rows: {rank: number, name: string, cells: string[]}[], notes: string[]}} Season
 * @typedef {{lines: string[], matches: {id: string, created: string, outcome: string, scores: string}[]}} OwnRecord
 * @typedef {{name: string, total: number, luck: number, givenAway: number, remark: string}} Reviewed
 * @typedef {{decider: string, turning: string, players: Reviewed[], seat: number, mistakes: string[]}} Review
 */

/**
 * What a page posts; see intents.go.
 * @typedef {object} Intent
 * @property {'sit' | 'stop-asking' | 'move' | 'keep' | 'say' | 'break' | 'drop' | 'stand-in' | 'answer' | 'rematch' | 'leave'
 *   | 'start' | 'set' | 'bot' | 'remove' | 'lead'} do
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
 * @property {string} [key]
 * @property {string} [rule]
 */

/**
 * @typedef {'' | 'lost' | 'gone'} Trouble
 *
 * @typedef {{name: 'talk' | 'menu' | 'rules' | 'cards' | 'record' | 'season' | 'settings' | 'bot' | 'lead'}
 *   | {name: 'review', match: string} | {name: 'person', person: Person}
 *   | {name: 'confirm', text: string, yes: string, intent: Intent}} Sheet
 */

/**
 * What only a phone's page knows.
 * @typedef {object} Local
 * @property {boolean} watching
 * @property {number?} seat whose card was asked for
 * @property {number?} keep
 * @property {number?} box
 * @property {string} hint
 * @property {string} sent the move that the table has yet to show
 * @property {boolean} slow that is taking a while
 * @property {Turn?} landing the phone's own score, while it is on show
 * @property {{name: string, text: string}?} taken a name that another phone has had
 * @property {number} read the number of the last line of talk that was seen
 * @property {Trouble} trouble
 * @property {Sheet?} sheet
 */

/**
 * What a board draws, and how it answers a tap.
 * @typedef {object} Hands
 * @property {Pick<Local, 'keep' | 'box' | 'sent' | 'trouble'>} local
 * @property {(local: Partial<Local>) => void} change
 * @property {(intent: Intent) => Promise<boolean>} send
 *
 * @typedef {Hands & {state: State, local: Local}} Screen
 */

export {};
