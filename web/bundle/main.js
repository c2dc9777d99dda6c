// page/dom.js
var svgTags = /* @__PURE__ */ new Set(["svg", "g", "rect", "circle", "polyline", "text", "line"]);
var handlers = /* @__PURE__ */ new WeakMap();
function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = svgTags.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      handlers.set(element, { ...handlers.get(element), [name]: value });
    } else if (name.startsWith("aria-") ? value !== void 0 : value !== void 0 && value !== false) {
      element.setAttribute(name, String(value));
    }
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(child instanceof Node ? child : String(child));
  }
  return element;
}
function listen(...kinds) {
  for (const kind of kinds) {
    document.addEventListener(kind, (event) => {
      for (const target of event.composedPath()) {
        const handle = target instanceof Node && handlers.get(target)?.[kind];
        if (handle) return handle(event);
      }
    });
  }
}
var byId = (id) => (
  /** @type {HTMLElement} */
  document.getElementById(id)
);

// verifier/pause.js
var maxBusyMilliseconds = 20;
var lastPause = 0;
async function pauseNowAndThen() {
  if (performance.now() - lastPause < maxBusyMilliseconds) return;
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(0);
  });
  port1.close();
  lastPause = performance.now();
}

// verifier/crypto.js
var encoder = new TextEncoder();
var utf8 = (text) => encoder.encode(text);
var toHex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, "0")).join("");
var fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
async function sha256(text) {
  await pauseNowAndThen();
  return toHex(await crypto.subtle.digest("SHA-256", utf8(text)));
}
var T = (tag, ...args) => [`crypto-yahtzee/1 ${tag}`, ...args].join("\n");
var H = (tag, ...args) => sha256(T(tag, ...args));
async function hmac(secret, text) {
  const key = await crypto.subtle.importKey("raw", utf8(secret), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  return toHex(await crypto.subtle.sign("HMAC", key, utf8(text)));
}
var publicKey = (key) => crypto.subtle.importKey("raw", fromHex(key), "Ed25519", false, ["verify"]);
var littleEndian = (hex) => fromHex(hex).reduceRight((sum2, byte) => sum2 * 256n + BigInt(byte), 0n);
var groupOrder = 2n ** 252n + 27742317777372353535851937790883648493n;
var isSigned = async (key, signature, text) => littleEndian(signature.slice(64)) < groupOrder && crypto.subtle.verify("Ed25519", key, fromHex(signature), utf8(text));
var p = 2n ** 255n - 19n;
var d = 37095705934669439343138083508754565189542113879843219016388785533085940283555n;
var power = (base, exponent) => exponent ? power(base * base % p, exponent / 2n) * (exponent % 2n ? base : 1n) % p : 1n;
function isSoundKey(key) {
  const y = littleEndian(key) % 2n ** 255n;
  const onCurve = power((y * y - 1n) * (d * y * y + 1n), (p - 1n) / 2n) === 1n;
  const smallOrder = y * (y * y - 1n) * (d * y ** 4n + 2n * y * y - 1n) % p === 0n;
  return y < p && onCurve && !smallOrder;
}

// verifier/json.js
function parseObject(text) {
  try {
    if (!isObject(JSON.parse(text))) return void 0;
    const tokens = text.match(/"(?:[^"\\]|\\.)*"|[{}[\]]|[^\s,:{}[\]"]+/g) ?? [];
    return (
      /** @type {Fields} */
      takeValue(tokens.reverse())
    );
  } catch {
    return void 0;
  }
}
function takeValue(tokens) {
  const token = tokens.pop() ?? "";
  if (token !== "{" && token !== "[") {
    const plain = JSON.parse(token);
    if (typeof plain === "string" && /\p{Cs}/u.test(plain)) throw new SyntaxError("half a character");
    return typeof plain === "number" && !(/^\d+$/.test(token) && plain < 2 ** 31) ? Object(plain) : plain;
  }
  const items = [];
  while (tokens.at(-1) !== "}" && tokens.at(-1) !== "]") items.push(token === "{" ? [takeValue(tokens), takeValue(tokens)] : takeValue(tokens));
  tokens.pop();
  if (token === "[") return items;
  const fields = Object.fromEntries(
    /** @type {[string, Json][]} */
    items
  );
  if (Object.keys(fields).length < items.length) throw new SyntaxError("a field twice");
  return fields;
}
var isObject = (value) => Object.prototype.toString.call(value) === "[object Object]";
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`;
  if (!isObject(value)) return JSON.stringify(value);
  return `{${Object.keys(value).sort().map((name) => `${JSON.stringify(name)}:${canonical(value[name])}`)}}`;
}
var without = (fields, ...names2) => Object.fromEntries(Object.entries(fields).filter(([name]) => !names2.includes(name)));
var quoted = (value) => value === void 0 ? "missing" : canonical(value).slice(0, 80).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "�");

// verifier/stream.js
var upTo = (length) => Array.from({ length }, (_, i) => i);
var Stream = class {
  /** @type {string[]} Each has eight words of eight hex digits. */
  digests = [];
  /** @type {{word: number, outcomes: number, outcome: number}[]} Every word that was used, for a proof. */
  draws = [];
  /**
   * @param {string} secret the server seed, or a roll's key
   * @param {string} label the client seed and the nonce, or the match and the roll's number, with a colon
   */
  constructor(secret, label) {
    this.secret = secret;
    this.label = label;
  }
  /**
   * Takes the next word, and says into which of some equally wide parts it falls.
   * @param {number} outcomes
   * @param {(word: number) => number} scale
   */
  async #draw(outcomes, scale) {
    const [cursor, place] = [Math.floor(this.draws.length / 8), this.draws.length % 8];
    this.digests[cursor] ??= await hmac(this.secret, `${this.label}:${cursor}`);
    const word = parseInt(this.digests[cursor].slice(8 * place, 8 * place + 8), 16);
    const outcome = Math.floor(scale(word));
    this.draws.push({ word, outcomes, outcome });
    return outcome;
  }
  /**
   * Without bias: the few highest words, which no whole part holds, are passed over.
   * @param {number} n
   * @returns {Promise<number>}
   */
  async below(n) {
    const outcome = await this.#draw(n, (word) => word / Math.floor(2 ** 32 / n));
    return outcome < n ? outcome : this.below(n);
  }
  /** @param {number} n by which `float()` is multiplied */
  scaled(n) {
    return this.#draw(n, (word) => word / 2 ** 32 * n);
  }
};
async function shuffled([...items], draw) {
  for (let i = items.length - 1; i > 0; i--) {
    const j = await draw(i + 1);
    [items[i], items[j]] = [items[j], items[i]];
  }
  return items;
}
async function drawPath(stream, rows) {
  const path = [];
  while (path.length < rows) path.push(await stream.scaled(2));
  return path;
}
var drawMines = async (stream, count2) => (await shuffled(upTo(25), (n) => stream.scaled(n))).slice(0, count2).sort((a, b) => a - b);

// verifier/state.js
var sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
var except = (seats, others) => seats.filter((seat) => !others.includes(seat));
var ascends = (numbers) => numbers.every((n, i) => !i || n > numbers[i - 1]);
var signers = (entries2) => entries2.map((e) => e.seat);
var headAfter = (closers) => H("step", ...closers.map((e) => e.id));
var everyone = (s) => upTo(s.opening.players.length);
var totals = (s) => s.cards.map((card) => sum(Object.values(card.points)) + card.upperBonus + card.jokerBonus);
var played = (s, seat) => Object.keys(s.cards[seat].points).length;
var isDone = (s, seat) => played(s, seat) === s.game.boxes.length;
var signing = (s) => [...s.seated, ...s.witness];
var unrevealed = (s) => except(s.witness.length && s.phase === "play" ? [s.turn, ...s.witness] : signing(s), signers(s.shares));
var withCard = (s, card) => s.cards.map((old, seat) => seat === s.turn ? card : old);
function following(s) {
  const next = s.order.indexOf(s.turn) + 1;
  return [...s.order.slice(next), ...s.order.slice(0, next)].filter((seat) => s.seated.includes(seat));
}
function chainTo(end) {
  const chain = [end];
  for (let s = end.before; s; s = s.before) chain.push(s);
  return chain.reverse();
}
var emptyHand = { dice: [], keep: [], throws: 0 };
var firstState = (opening, game) => ({
  opening,
  game,
  step: 1,
  head: opening.id,
  phase: "accept",
  seated: upTo(opening.players.length),
  witness: opening.witness ? [opening.players.length] : [],
  order: [],
  turn: -1,
  roll: 0,
  promises: [],
  shares: [],
  closers: [],
  ...emptyHand,
  cards: opening.players.map(() => ({ points: {}, upperBonus: 0, jokerBonus: 0 }))
});
function duty(s) {
  if (s.phase === "play") return s.game.duty(s);
  if (s.phase === "sealed") return { seats: [], types: [] };
  return { seats: s.phase === "seal" ? s.seated : signing(s), types: [s.phase === "order" ? "reveal" : s.phase] };
}
var moveOrReveal = (s) => s.shares.length ? { seats: unrevealed(s), types: ["reveal"] } : { seats: [s.turn], types: s.game.moves };
async function foul(s, e) {
  if (s.phase === "sealed") return "the match was already over";
  if (e.type === "drop") {
    if (s.phase === "accept") return "nobody can be dropped before everyone has accepted the match";
    const named2 = e.seats.length && ascends(e.seats) && !except(e.seats, signing(s)).length && !e.seats.includes(e.seat);
    if (named2 && !except(s.seated, e.seats).length) return "a drop must keep a player";
    return named2 ? "" : "a drop must name other seated players, in ascending order";
  }
  const { seats, types } = duty(s);
  if (!seats.includes(e.seat)) return "it was not for them to sign anything then";
  if (!types.includes(e.type)) return `only a ${types.join(" or a ")} could come then`;
  if (e.seed && await H("commit", s.opening.id, s.promises[e.seat].roll, e.seat, e.salt, e.seed) !== s.promises[e.seat].next) {
    return `the secret that they revealed for roll ${s.roll} is not the one that they had promised`;
  }
  if (e.type === "seal" && String(e.totals) !== String(totals(s))) return `the totals are ${totals(s).join(", ")}, and they signed others`;
  return s.phase === "play" ? s.game.foul(s, e) : "";
}
async function rollOf(s, [...shares]) {
  shares.sort((a, b) => a.seat - b.seat);
  const key = await H("roll", s.opening.id, s.roll, ...shares.map((e) => e.seed));
  return { number: s.roll, shares, key, stream: new Stream(key, `${s.opening.id}:${s.roll}`) };
}
async function close(s, closers) {
  const next = {
    ...s,
    step: s.step + 1,
    head: await headAfter(closers),
    before: s,
    closers,
    rolled: void 0,
    drawn: void 0,
    shares: [...s.shares, ...closers.filter((e) => e.seed)],
    promises: [...s.promises]
  };
  for (const e of closers.filter((closer) => closer.next)) next.promises[e.seat] = { ...e, roll: s.phase === "accept" ? 0 : s.roll + 1 };
  const change = (changes) => Object.assign(next, changes);
  const dropped = closers[0].seats;
  if (dropped) change({ seated: except(s.seated, dropped), witness: except(s.witness, dropped), roll: s.roll + 1, shares: [], board: void 0 });
  else if (s.phase === "accept") change({ phase: "order" });
  else if (s.phase === "seal") change({ phase: "sealed" });
  else if (s.phase === "play") change(s.game.play(s, closers[0]));
  if (next.shares.length && !unrevealed(next).length) {
    const rolled = await rollOf(s, next.shares);
    change({ rolled, roll: s.roll + 1, shares: [] });
    if (s.phase === "play") {
      change(await s.game.rolled(next, rolled.stream));
    } else {
      const order = await shuffled(s.seated, (n) => rolled.stream.below(n));
      change({ phase: "play", order, turn: order[0] });
    }
  }
  if (s.phase === "play" && (!next.seated.includes(s.turn) || played(next, s.turn) > played(s, s.turn))) {
    const turn = following(next).find((seat) => !isDone(next, seat));
    change(turn === void 0 ? { phase: "seal" } : { turn, ...emptyHand });
  }
  if (next.phase === "play" && next.seated.length < s.game.fewest) change({ phase: "seal" });
  return next;
}

// verifier/dicegames.js
var alike = (dice, count2) => [6, 5, 4, 3, 2, 1].filter((face) => dice.filter((die) => die === face).length >= count2);
var isHouse = (dice) => alike(dice, 3).length === 1 && alike(dice, 2).length === 2;
var isFiveAlike = (dice) => alike(dice, 5).length === 1;
var hasRun = (dice, length, starts = [1, 2, 3]) => starts.some((start2) => upTo(length).every((i) => dice.includes(start2 + i)));
var allIfAlike = (count2) => (dice) => alike(dice, count2).length ? sum(dice) : 0;
var thoseAlike = (count2) => (dice) => count2 * (alike(dice, count2)[0] ?? 0);
var straight = (points, length, starts) => (dice) => hasRun(dice, length, starts) ? points : 0;
var fiveAlike = (dice) => isFiveAlike(dice) ? 50 : 0;
var upperBoxes = ["ones", "twos", "threes", "fours", "fives", "sixes"];
var yahtzeeBoxes = (name) => ({
  "three-of-a-kind": allIfAlike(3),
  "four-of-a-kind": allIfAlike(4),
  "full-house": (dice) => isHouse(dice) ? 25 : 0,
  "small-straight": straight(30, 4),
  "large-straight": straight(40, 5),
  [name]: fiveAlike,
  chance: sum
});
var yatzyBoxes = {
  "one-pair": thoseAlike(2),
  "two-pairs": (dice) => alike(dice, 2).length === 2 ? 2 * sum(alike(dice, 2)) : 0,
  "three-of-a-kind": thoseAlike(3),
  "four-of-a-kind": thoseAlike(4),
  "small-straight": straight(15, 5, [1]),
  "large-straight": straight(20, 5, [2]),
  "full-house": (dice) => isHouse(dice) ? sum(dice) : 0,
  chance: sum,
  yatzy: fiveAlike
};
var yachtBoxes = {
  choice: sum,
  "four-of-a-kind": allIfAlike(4),
  "full-house": (dice) => isHouse(dice) || isFiveAlike(dice) ? sum(dice) : 0,
  "small-straight": straight(15, 4),
  "large-straight": straight(30, 5),
  yacht: fiveAlike
};
var jokerPoints = { "full-house": 25, "small-straight": 30, "large-straight": 40 };
function diceGame(lower, upperBonus, joker) {
  const boxes = [...upperBoxes, ...Object.keys(lower)];
  function value({ points }, dice, box) {
    const face = upperBoxes.indexOf(box) + 1;
    const worth = face ? sum(dice.filter((die) => die === face)) : lower[box](dice);
    if (!isFiveAlike(dice) || joker === "none") return { worth };
    if (joker === "kniffel") return points.kniffel ? { worth: 5 * face || (jokerPoints[box] ?? 30), bonus: 50 } : { worth };
    if (!("yahtzee" in points)) return { worth };
    const own = upperBoxes[dice[0] - 1];
    if (joker === "forced" && box !== own) {
      if (!(own in points)) return { worth, barred: `that joker had to go in ${own}` };
      if (face && Object.keys(lower).some((other) => !(other in points))) return { worth, barred: "that joker had to go in a lower box" };
    }
    return { worth: own in points && jokerPoints[box] || worth, bonus: points.yahtzee ? 100 : 0 };
  }
  return {
    boxes,
    moves: ["roll", "score"],
    fewest: 1,
    duty: moveOrReveal,
    foul(s, e) {
      if (e.type === "roll") {
        if (s.throws === 3) return "a turn has only three rolls";
        const possible = ascends(e.keep) && e.keep.every((position) => position < s.dice.length) && e.keep.length < 5;
        return possible ? "" : "those dice could not be kept";
      }
      if (e.type !== "score") return "";
      if (!boxes.includes(e.box)) return `there is no box called ${quoted(e.box)}`;
      if (!s.throws) return "the dice had not been rolled";
      if (e.box in s.cards[s.turn].points) return `${e.box} was already filled`;
      const { worth, barred } = value(s.cards[s.turn], s.dice, e.box);
      return barred ?? (e.points === worth ? "" : `the dice ${s.dice.join(" ")} are worth ${worth} in ${e.box.replaceAll("-", " ")}, not ${e.points}`);
    },
    play(s, e) {
      if (e.type !== "score") return { keep: e.keep ?? s.keep };
      const card = s.cards[s.turn];
      const points = { ...card.points, [e.box]: e.points };
      const earned = sum(upperBoxes.map((box) => points[box] ?? 0)) >= 63 ? upperBonus : 0;
      return { cards: withCard(s, { points, upperBonus: earned, jokerBonus: card.jokerBonus + (value(card, s.dice, e.box).bonus ?? 0) }) };
    },
    async rolled(s, stream) {
      const dice = [];
      for (const position of upTo(5)) dice.push(s.keep.includes(position) ? s.dice[position] : await stream.below(6) + 1);
      return { dice, throws: s.throws + 1 };
    }
  };
}
var yahtzee = (joker) => diceGame(yahtzeeBoxes("yahtzee"), 35, joker);
var kniffel = diceGame(yahtzeeBoxes("kniffel"), 35, "kniffel");
var yatzy = diceGame(yatzyBoxes, 50, "none");
var yacht = diceGame(yachtBoxes, 35, "none");

// verifier/entries.js
var whole = (value) => typeof value === "number";
var wholes = (value) => Array.isArray(value) && value.every(whole);
var string = (value) => typeof value === "string";
var matching = (pattern) => (value) => typeof value === "string" && pattern.test(value);
var hexOf = (bytes) => matching(new RegExp(`^[0-9a-f]{${2 * bytes}}$`));
var exactly = (shape) => (value) => isObject(value) && Object.keys(value).length === Object.keys(shape).length && Object.entries(shape).every(([name, test]) => test(value[name]));
var isPlayer = exactly({ name: matching(/^[^\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]{1,24}$/u), key: hexOf(32), nonce: hexOf(16) });
var openingFields = {
  type: string,
  version: whole,
  step: whole,
  seat: whole,
  sig: hexOf(64),
  game: string,
  options: isObject,
  created: string,
  meta: (
    /** @type {Test} */
    ((v) => isObject(v) && Object.values(v).every(string))
  ),
  players: (
    /** @type {Test} */
    ((v) => Array.isArray(v) && v.length >= 1 && v.every(isPlayer))
  )
};
var seatsOf = ({ players, witness }) => witness ? [...players, witness] : players;
var commits = { next: hexOf(32) };
var reveals = { seed: hexOf(32), salt: hexOf(16), ...commits };
var furtherFields = {
  accept: commits,
  reveal: reveals,
  seal: { totals: wholes },
  drop: { seats: wholes, ...commits },
  roll: { keep: wholes, ...reveals },
  score: { box: string, points: whole },
  ball: reveals,
  stake: reveals,
  deal: { commitment: hexOf(32) },
  pick: { tile: whole },
  answer: { mine: (v) => typeof v === "boolean" },
  cash: {}
};
var commonFields = { step: whole, seat: whole, type: string, prev: hexOf(32), sig: hexOf(64) };
async function readOpening(fields) {
  const malformed = "it does not have exactly the fields of an opening, each well formed";
  if (!exactly(fields.version === 2 ? { ...openingFields, witness: isPlayer } : openingFields)(fields)) return malformed;
  const opening = (
    /** @type {Opening & {sig: string}} */
    fields
  );
  const { players, witness } = opening;
  const seats = seatsOf(opening);
  const signer = witness ? players.length : 0;
  if (fields.version !== (witness ? 2 : 1) || fields.step !== 0 || fields.seat !== signer || seats.length > 8) return malformed;
  if (!seats.every(({ key }) => isSoundKey(key))) return "it has a key that is none, or that anyone could sign for";
  if (new Set(seats.map(({ key }) => key)).size < seats.length || new Set(players.map(({ name }) => name)).size < players.length) {
    return "it has a name or a key twice";
  }
  const signed = T("match", canonical(without(fields, "sig")));
  if (!await isSigned(await publicKey(seats[signer].key), opening.sig, signed)) return "its signature fails, so it was changed after signing";
  return { ...opening, id: await sha256(signed) };
}
async function readEntry(fields, opening, game, keys) {
  const entry = (
    /** @type {Entry} */
    fields
  );
  if (!["accept", "reveal", "seal", "drop", ...game.moves].includes(entry.type)) return `this game has no entry of type ${quoted(entry.type)}`;
  if (!exactly({ ...commonFields, ...furtherFields[entry.type] })(fields)) return `it does not have exactly the fields of a ${entry.type}, each well formed`;
  if (!keys[entry.seat]) return `the match has no seat ${entry.seat}`;
  const signed = T("entry", opening.id, canonical(without(fields, "sig")));
  if (!await isSigned(keys[entry.seat], entry.sig, signed)) return "its signature fails, so it was changed after signing or is from another match";
  return { ...entry, id: await sha256(signed) };
}

// verifier/tree.js
var maxSpareCombinations = 256;
var wayOf = (e) => sum((e.seats ?? []).map((seat) => 2 ** seat));
var isSameSlot = (a, b) => a.seat === b.seat && wayOf(a) === wayOf(b);
function parting(a, b) {
  while (a !== b) [a, b] = a.step > b.step ? [a.before ?? a, b] : [a, b.before ?? a];
  return a;
}
async function grow(root, entries2) {
  const tree = { branches: /* @__PURE__ */ new Map([[root, []]]), latest: /* @__PURE__ */ new Map(), accusations: [] };
  const byPrev = new Map(entries2.map((e) => [e.prev, []]));
  for (const e of entries2) byPrev.get(e.prev)?.push(e);
  for (const [s, after] of tree.branches) {
    const signed = (byPrev.get(s.head) ?? []).filter((e) => e.step === s.step && signing(s).includes(e.seat));
    const { sound, firsts, twins } = await judge(tree, s, signed);
    for (const way of [...new Set(firsts.map(wayOf))].sort((a, b) => a - b)) {
      const closers = firsts.filter((e) => wayOf(e) === way);
      if (except(way ? except(signing(s), closers[0].seats) : duty(s).seats, signers(closers)).length) continue;
      after.push(await close(s, closers));
      for (const others of twins.length ? otherClosers(closers, sound, twins) : []) {
        const head = await headAfter(others);
        if (byPrev.has(head) && !after.some((next) => next.head === head)) after.push(await close(s, others));
      }
    }
    for (const next of after) tree.branches.set(next, []);
  }
  return tree;
}
async function judge({ latest, accusations }, s, signed) {
  const sound = [];
  const firsts = [];
  const twins = /* @__PURE__ */ new Map();
  for (const e of signed) {
    const accuse = (reason, soundTo = s) => accusations.push({ reason, seat: e.seat, line: e.line, step: soundTo.step, provedIn: s.step, soundTo });
    const broken = await foul(s, e);
    if (broken) {
      accuse(`signed a ${e.type} that breaks the rules: ${broken}`);
    } else {
      const first = firsts.find((other) => isSameSlot(other, e));
      sound.push(e);
      if (!first) {
        firsts.push(e);
      } else if (first.id !== e.id) {
        twins.set(e.id, e);
        accuse("signed two different things for one moment, which is how one tells each player another story");
      }
    }
    const last = latest.get(e.seat) ?? s;
    if (parting(last, s) !== last) {
      accuse("signed on two branches of the match after they had parted, which is how one goes back to play for another ending", parting(last, s));
    }
    latest.set(e.seat, s);
  }
  return { sound, firsts, twins: [...twins.values()].sort((a, b) => a.id < b.id ? -1 : 1) };
}
function* otherClosers(closers, [...sound], twins) {
  sound.sort((a, b) => a.line - b.line);
  for (let at = 0; at + closers.length <= sound.length; at++) {
    if (closers.every((e, i) => isSameSlot(e, sound[at + i]))) yield sound.slice(at, at + closers.length);
  }
  const choices = closers.map((e) => [e, ...twins.filter((twin) => isSameSlot(e, twin))]);
  const count2 = Math.min(choices.reduce((product, { length }) => product * length, 1), twins.length + maxSpareCombinations);
  for (let number = 0; number < count2; number++) {
    let digits = number;
    yield choices.map((entries2) => {
      const picked = entries2[digits % entries2.length];
      digits = Math.floor(digits / entries2.length);
      return picked;
    });
  }
}

// verifier/outcome.js
function machineOf(s, seat) {
  const at = (s.opening.players[seat] && s.opening.meta[`at.${seat}`]) ?? "";
  return /^[+-]?\d+$/.test(at) && Number(at) >= 0 && Number(at) < seat ? machineOf(s, Math.abs(Number(at))) : seat;
}
var withHousemates = (s, seats) => everyone(s).filter((seat) => seats.some((other) => machineOf(s, other) === machineOf(s, seat)));
var contenders = (s) => everyone(s).filter((seat) => s.seated.includes(seat) || isDone(s, seat));
var leaders = (s, seats) => seats.filter((seat) => seats.every((other) => totals(s)[other] <= totals(s)[seat]));
function leftBehind(s) {
  const machine = withHousemates(s, s.seated.slice(0, 1));
  return except(s.seated, machine).length ? [] : except(everyone(s), machine);
}
function aloneFrom(end) {
  const alone = chainTo(end).filter((s) => leftBehind(s).length);
  return alone.some((s) => s.rolled) ? alone[0].step : 0;
}
function bySeal(end) {
  const isForfeit = leftBehind(end).length > 0 && !leftBehind(end).some((seat) => isDone(end, seat));
  return { kind: isForfeit ? "forfeit" : "sealed", winners: leaders(end, contenders(end)), cheats: [], end, aloneFrom: aloneFrom(end) };
}
function honestEnd({ branches, latest }, root, cheats) {
  const lasts = [...latest].filter(([seat]) => except(everyone(root), cheats).includes(seat)).map(([, s]) => s);
  const tips = lasts.filter((s) => !lasts.some((other) => other !== s && parting(s, other) === s));
  if (new Set(tips).size > 1) return tips.reduce(parting);
  for (let end = tips[0] ?? root; ; ) {
    const next = branches.get(end)?.find((s) => s.closers[0].type !== "drop" || except(s.seated, cheats).length);
    if (!next) return end;
    end = next;
  }
}
function byDisqualification(tree, root) {
  const accused = signing(root).filter((seat) => tree.accusations.some((a) => a.seat === seat));
  const players = except(accused, root.witness);
  const out = everyone(root).some((seat) => machineOf(root, seat) > 0) ? withHousemates(root, players) : players;
  const cheats = [...out, ...except(accused, players)];
  const end = honestEnd(tree, root, cheats);
  const left = except(contenders(end), cheats);
  const winners = left.length === 1 && out.length || left.every((seat) => isDone(end, seat)) ? leaders(end, left) : [];
  return { kind: "disqualified", winners, cheats, end, aloneFrom: aloneFrom(end) };
}
function outcomeOf(tree, status) {
  const states = [...tree.branches.keys()];
  const endings = states.filter((s) => s.phase === "sealed").map(bySeal);
  const byAll = endings.filter(({ end }) => end.seated.length === end.opening.players.length);
  if (byAll.length === 1) return byAll[0];
  if (status === "finished") return endings[0];
  if (status === "cheated") return byDisqualification(tree, states[0]);
  const agree = endings.every((o) => o.kind === "sealed" && !o.aloneFrom && String(o.winners) === String(endings[0].winners));
  return status === "disputed" && agree ? endings[0] : void 0;
}

// verifier/sidegames.js
var plinkoPayouts = [
  [913, 251, 116, 75, 66],
  [1343, 344, 146, 86, 67],
  [1985, 476, 187, 102, 72, 64],
  [2948, 667, 246, 124, 81, 66],
  [4394, 941, 327, 155, 94, 70, 64],
  [6566, 1339, 441, 197, 112, 78, 65],
  [9836, 1915, 600, 254, 136, 88, 69, 63],
  [14765, 2755, 824, 332, 168, 103, 75, 64],
  [22202, 3980, 1141, 439, 211, 123, 84, 68, 63]
];
var buckets = (rows) => upTo(rows + 1).map((bucket) => plinkoPayouts[rows - 8][Math.min(bucket, rows - bucket)]);
var rounds = (count2) => upTo(count2).map((round) => `round-${round + 1}`);
function endRound(s, points) {
  const card = s.cards[s.turn];
  return withCard(s, { ...card, points: { ...card.points, [s.game.boxes[played(s, s.turn)]]: points } });
}
var plinko = (rows) => ({
  boxes: rounds(5),
  moves: ["ball"],
  fewest: 1,
  duty: moveOrReveal,
  foul: () => "",
  play: () => ({}),
  async rolled(s, stream) {
    const drawn = await drawPath(stream, rows);
    return { drawn, cards: endRound(s, buckets(rows)[sum(drawn)]) };
  }
});
var choose = (n, k) => k ? choose(n - 1, k - 1) * n / k : 1;
var cashOut = (count2, picks) => Math.floor(99 * choose(25, picks) / choose(25 - count2, picks));
var boardOf = (s) => (
  /** @type {Board} */
  s.board
);
var tileName = (tile) => `${"ABCDE"[tile % 5]}${Math.floor(tile / 5) + 1}`;
async function promisedMines(s, reveal) {
  const { key, stream } = await rollOf(s, [...s.shares, reveal]);
  return await sha256(key) === boardOf(s).commitment ? drawMines(stream, Number(s.opening.options.mines)) : void 0;
}
var mines = (count2) => ({
  boxes: rounds(3),
  moves: ["stake", "deal", "pick", "answer", "cash"],
  fewest: 2,
  duty(s) {
    if (!s.board) return { seats: [s.turn], types: ["stake"] };
    const dealer = following(s).slice(0, 1);
    const others = except(unrevealed(s), dealer);
    if (others.length) return { seats: others, types: ["reveal"] };
    if (s.board.awaits !== "pick") return { seats: dealer, types: [s.board.awaits] };
    const picks = s.board.picks.length;
    return { seats: [s.turn], types: [...picks < 25 - count2 ? ["pick"] : [], ...picks ? ["cash"] : []] };
  },
  async foul(s, e) {
    if (e.type === "pick" && (e.tile > 24 || boardOf(s).picks.includes(e.tile))) return "a pick must be a tile that is not yet open";
    if (e.type !== "reveal" || s.board?.awaits !== "reveal") return "";
    const { picks, hit } = s.board;
    const hidden = await promisedMines(s, e);
    if (!hidden) return "as dealer they had promised another board than the secrets give";
    const lie = picks.find((tile) => hidden.includes(tile) !== (hit && tile === picks.at(-1)));
    return lie === void 0 ? "" : `as dealer they called ${tileName(lie)} ${hidden.includes(lie) ? "safe, and it hides a mine" : "a mine, and it is safe"}`;
  },
  play(s, e) {
    const board = boardOf(s);
    switch (e.type) {
      case "stake":
        return { board: { awaits: "deal", commitment: "", picks: [], hit: false } };
      case "deal":
        return { board: { ...board, awaits: "pick", commitment: e.commitment } };
      case "pick":
        return { board: { ...board, awaits: "answer", picks: [...board.picks, e.tile] } };
      case "answer":
        return { board: { ...board, awaits: e.mine ? "reveal" : "pick", hit: e.mine } };
      case "cash":
        return { board: { ...board, awaits: "reveal" } };
      default:
        return {};
    }
  },
  async rolled(s, stream) {
    const { picks, hit } = boardOf(s);
    return { drawn: await drawMines(stream, count2), cards: endRound(s, hit ? 0 : cashOut(count2, picks.length)), board: void 0 };
  }
});

// verifier/audit.js
var anotherMatch = "it opens another match";
async function audit(lines) {
  const opening = await findOpening(lines);
  if ("status" in opening) return opening;
  const game = gameOf(opening);
  if (!game) return { status: "unsupported", problem: { reason: `this page does not know the game ${quoted(opening.game)} with the options ${quoted(opening.options)}` } };
  const { entries: entries2, damage } = await readLines(lines, opening, game);
  entries2.sort((a, b) => a.step - b.step || a.seat - b.seat || a.line - b.line);
  const root = firstState(opening, game);
  const tree = await grow(root, entries2);
  const verdict = verdictOn(tree, root, entries2);
  if (damage) Object.assign(verdict, { status: "damaged", problem: damage });
  return { ...verdict, outcome: outcomeOf(tree, verdict.status) };
}
async function findOpening(lines) {
  let verdict = { status: "damaged", problem: { reason: "the opening entry, which names the players, is missing or cannot be read" } };
  for (const { number: line, text } of lines) {
    await pauseNowAndThen();
    const fields = parseObject(text);
    if (fields?.type !== "match") continue;
    const opening = await readOpening(fields);
    if (typeof opening !== "string") return opening;
    if (typeof fields.version === "number" && fields.version !== 1 && !(fields.version === 2 && "witness" in fields)) {
      verdict = { status: "unsupported", problem: { reason: `this page does not know version ${fields.version} of the protocol`, line } };
    } else if (verdict.status === "damaged") {
      verdict.problem = { reason: `the opening entry is not valid: ${opening}`, line };
    }
  }
  return verdict;
}
function gameOf({ game, options, witness }) {
  const within = (low, high) => (value) => typeof value === "number" && value >= low && value <= high;
  switch (game) {
    case "yahtzee":
      return exactly({ joker: matching(/^(forced|free|none)$/) })(options) && yahtzee(
        /** @type {'forced'} */
        options.joker
      );
    case "yatzy":
      return exactly({})(options) && yatzy;
    case "kniffel":
      return exactly({})(options) && kniffel;
    case "yacht":
      return exactly({})(options) && yacht;
    case "plinko":
      return exactly({ payouts: within(1, 1), rows: within(8, 16) })(options) && plinko(Number(options.rows));
    case "mines":
      return !witness && exactly({ payouts: within(1, 1), mines: within(1, 24) })(options) && mines(Number(options.mines));
    default:
      return false;
  }
}
async function readLines(lines, opening, game) {
  const keys = await Promise.all(seatsOf(opening).map(({ key }) => publicKey(key)));
  async function read(fields) {
    if (!fields) return "it is not a JSON object, or has a field twice";
    if (fields.type !== "match") return readEntry(fields, opening, game, keys);
    const other = await readOpening(fields);
    if (typeof other === "string") return other;
    return other.id === opening.id ? null : anotherMatch;
  }
  const entries2 = [];
  let damage;
  for (const { number: line, text } of lines) {
    await pauseNowAndThen();
    const found = await read(parseObject(text));
    if (typeof found === "string") damage ??= { reason: `this line is no entry of the match: ${found}`, line };
    else if (found) entries2.push({ ...found, line });
  }
  return { entries: entries2, damage };
}
function verdictOn({ accusations, branches }, root, entries2) {
  const [proof] = accusations.sort((a, b) => a.provedIn - b.provedIn || a.seat - b.seat);
  if (proof) return { status: "cheated", end: proof.soundTo, problem: proof };
  const [end, ways] = [...branches].find(([, after]) => after.length !== 1) ?? [root, []];
  const open = entries2.filter((e) => e.step === end.step && e.prev === end.head && signing(end).includes(e.seat));
  if (ways.length) return { status: "disputed", end, open, problem: { reason: `from here the match went on in ${ways.length} different ways`, step: end.step } };
  const chain = chainTo(end);
  const stray = entries2.find((e) => signing(end).includes(e.seat) && chain[e.step - 1]?.head !== e.prev);
  if (stray) {
    const step = Math.min(stray.step, end.step);
    return { status: "damaged", end, problem: { reason: "a line is missing, so the match breaks off before it reaches this one", line: stray.line, step } };
  }
  if (end.phase === "sealed") return { status: "finished", end };
  return { status: "unfinished", end, open, owing: except(duty(end).seats, signers(open.filter((e) => e.type !== "drop"))) };
}

// verifier/files.js
var maxFileBytes = 16 << 20;
var Unreadable = class extends Error {
};
var binaryStarts = {
  "a picture": ["PNG", "ÿØÿ", "GIF87a", "GIF89a"],
  "a PDF document": ["%PDF-"],
  "a browser’s archive of a page (use the page as it was sent)": ["From: <Saved by", "bplist00"],
  "a compressed archive or an office document (unpack it first)": ["PK", "\b", "Rar!\x07"]
};
async function readFile(file) {
  if (file.size > maxFileBytes) throw new Unreadable(`it is larger than the limit of ${maxFileBytes >> 20} MiB`);
  const buffer = await file.arrayBuffer().catch(() => void 0);
  if (!buffer) throw new Unreadable("it is a folder, or cannot be opened");
  const bytes = new Uint8Array(buffer);
  const start2 = String.fromCharCode(...bytes.slice(0, 16));
  for (const [kind, starts] of Object.entries(binaryStarts)) {
    if (starts.some((known) => start2.startsWith(known))) throw new Unreadable(`it is ${kind}, and not text`);
  }
  const text = decode(bytes);
  if (!text.trim()) throw new Unreadable("it is empty");
  const [, held, closing] = /<pre id=(?:"chain")>([^<]*)(<)?/.exec(text) ?? [];
  if (held === void 0) return { text };
  if (!held.trim()) throw new Unreadable("it is a page with no match in it, so nothing that it shows can be checked");
  return { text: inert(`<p>${held}`).textContent ?? "", page: closing && text };
}
var inert = (html) => new DOMParser().parseFromString(html, "text/html").body;
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return new TextDecoder(marked).decode(bytes);
}

// verifier/find.js
var maxLineBytes = 16 << 10;
var maxObjects = 2e5;
var maxDepth = 16;
var entries = { names: ["sig", "prev"], remains: /\b(sig|prev)(\W{0,3}:\W{0,3}["'“”‘’]|&quot;:)|\{"(box|commitment|keep|mine|next)":/ };
var records = { names: ["spec", "serverSeed", "clientSeed"], remains: /\b(spec|serverSeed|clientSeed)(\W{0,3}:\W{0,3}["'“”‘’]|&quot;:)/ };
var count = (text, character) => text.length - text.replaceAll(character, "").length;
function find(text, kind) {
  if (count(text, "{") > maxObjects) throw new Unreadable(`it has more than the limit of ${maxObjects} objects`);
  const found = { pieces: [], notes: [], skipped: false, cutOff: false };
  let [line, from] = [1, 0];
  function pass(stretch, isLast = false) {
    const first = line;
    line += count(stretch, "\n");
    const [word, mark] = [stretch.search(/[\p{L}\p{N}]/u), stretch.search(kind.remains)];
    if (word < 0 || mark < 0 && found.skipped) return;
    if (mark < 0) {
      found.notes.push(`Other text, such as on line ${first + count(stretch.slice(0, word), "\n")}, was skipped.`);
      found.skipped = true;
      return;
    }
    const rest = stretch.slice(stretch.lastIndexOf("\n", mark) + 1);
    const piece = { number: line - count(rest, "\n"), text: rest.split("\n", 1)[0], flaw: flawOf(stretch, mark) };
    if (utf8(piece.text).length > maxLineBytes) throw new Unreadable(`what begins on line ${piece.number} is longer than the limit of ${maxLineBytes >> 10} KiB`);
    found.cutOff = isLast && !rest.includes("}") && !rest.endsWith("\n");
    if (found.cutOff) found.notes.push(`The last line (${line}) is cut off, as after a crash, and was left out.`);
    else found.pieces.push(piece);
  }
  for (let at = text.indexOf("{"); at >= 0; at = text.indexOf("{", Math.max(at + 1, from))) {
    const object = objectAt(text.slice(at, at + maxLineBytes), kind);
    if (!object) continue;
    pass(text.slice(from, at));
    found.pieces.push({ number: line, text: object });
    line += count(object, "\n");
    from = at + object.length;
  }
  pass(text.slice(from), true);
  const garbled = found.pieces.find((piece) => !piece.flaw && piece.text.includes("�"));
  if (garbled) found.notes.push(`What begins on line ${garbled.number} is not UTF-8. If the file was saved again as ANSI, use the original.`);
  return found;
}
function objectAt(text, { names: names2 }) {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\]|\\.)*"|[{}[\]]|[\w\s,:.+-]+/gy)) {
    if (token === "{" || token === "[") depth++;
    if (token === "}" || token === "]") depth--;
    if (depth > maxDepth) return void 0;
    if (depth > 0) continue;
    const object = text.slice(0, index + 1);
    try {
      const fields = JSON.parse(object);
      return names2.some((name) => name in fields) && utf8(object).length <= maxLineBytes ? object : void 0;
    } catch {
      return void 0;
    }
  }
  return void 0;
}
var flaws = [
  [/&quot;:|=\r?\n/, "it is still in the encoding of a mail or a web page"],
  [/\n>/, "its lines begin with the > of a reply"],
  [/[“”‘’]\s*:|:\s*[“”‘’]/, 'its quotation marks are curly, and JSON needs straight ones (")'],
  [/\w'\s*:/, 'its quotation marks are single, and JSON needs double ones (")'],
  [/\w\\":/, "it has a backslash before each quotation mark"],
  [/[\u00a0\u2007\u202f\u200b]/, "it has non-breaking or invisible spaces, and JSON needs plain ones"],
  [/[{,]\s*\w+\s*:/, "the names of its fields have no quotation marks"],
  [/,\s*[}\]]/, "it has a comma before a closing bracket"],
  [/^([^"\n]|"[^"\n]*")*"[^"\n]*\n[^"\n{]*"/m, "a line break has got into the middle of it"]
];
function flawOf(text, mark) {
  const reach = 2e3;
  const remains = text.slice(Math.max(text.lastIndexOf("{", mark), mark - reach, 0), mark + reach);
  const known = flaws.find(([sign]) => sign.test(remains));
  if (known) return known[1];
  return count(text, "{") > count(text, "}") ? "its closing brace (}) is missing" : "it is not valid JSON";
}

// verifier/records.js
var parameters = /* @__PURE__ */ new Map([
  ["plinko", { name: "rows", low: 8, high: 16, usual: 16 }],
  ["mines", { name: "mines", low: 1, high: 24, usual: 3 }]
]);
var forms = {
  "text in quotation marks": /^"/,
  "a number": /^[-\d]/,
  "an object": /^\{/,
  "64 lowercase hex characters": /^"[0-9a-f]{64}"$/,
  "64 hex characters": /^"[0-9a-f]{64}"$/i,
  "128 hex characters": /^"[0-9a-f]{128}"$/i
};
function reads(fields, name, form, found) {
  const isRead = forms[form].test(canonical(fields[name] ?? null));
  if (!isRead) found.unreadable.push(`${name} is ${quoted(fields[name])}, and must be ${form}`);
  return isRead;
}
var textOf = (value) => typeof value === "string" ? value : "";
var isSaid = (value) => (value ?? "") !== "";
async function verifyRecord(text) {
  if (!parseObject(text)) return { status: "unreadable", reasons: ["this is not a JSON object, or it has a field twice"], record: {} };
  const record = JSON.parse(text);
  const found = { failed: [], unreadable: [], unsupported: [] };
  const drawn = await redo(record, found);
  if (found.failed.length && text.includes("�")) {
    found.failed = [];
    found.unreadable.push("a character in it was lost when it was saved: use the original, or save it as UTF-8");
  }
  const status = (
    /** @type {const} */
    ["failed", "unreadable", "unsupported"].find((kind) => found[kind].length) ?? "verified"
  );
  return { status, reasons: Object.values(found).flat(), record, drawn };
}
async function redo(record, found) {
  const [game, profile] = [textOf(record.game), textOf(record.profile)];
  if (reads(record, "spec", "text in quotation marks", found) && record.spec !== "GFS/1.0") {
    found.unsupported.push(`the spec ${quoted(record.spec)} is unsupported: only GFS/1.0 is checked here`);
    return void 0;
  }
  if ((profile || game) === "crash" || profile && profile !== "single-player" && !parameters.has(game)) {
    found.unsupported.push(`the profile ${quoted(profile || game)} is unsupported: only single-player records are checked here`);
    return void 0;
  }
  if ((record.profile ?? "single-player") !== "single-player" && reads(record, "profile", "text in quotation marks", found)) {
    found.failed.push(`profile is ${quoted(profile)}, but a round of this game has "single-player"`);
  }
  if (isSaid(record.beacon)) found.unsupported.push("the beacon is unsupported: whether the round follows from it is not checked here");
  if (isSaid(record.signer) || isSaid(record.signature)) await checkSignature(record, found);
  const stream = await streamOf(record, found);
  const size = parameterOf(record, found);
  if (!stream || !size) return void 0;
  const drawn = await (game === "plinko" ? drawPath : drawMines)(stream, size);
  compare("cursor", record.cursor, stream.digests.length - 1, found);
  compare("result", record.result, game === "plinko" ? { path: drawn, bucket: sum(drawn) } : drawn, found);
  return drawn;
}
async function streamOf(record, found) {
  const { serverSeed, clientSeed, nonce, commitment } = record;
  if (!isSaid(serverSeed)) {
    found.unsupported.push("the server seed is not yet revealed: verify again once the operator has rotated it");
    return void 0;
  }
  const hasServer = reads(record, "serverSeed", "64 lowercase hex characters", found);
  const promised = await sha256(textOf(serverSeed));
  if (reads(record, "commitment", "64 hex characters", found) && hasServer && textOf(commitment).toLowerCase() !== promised) {
    found.failed.push(`the commitment is not the SHA-256 of the server seed, which is ${promised}`);
  }
  const hasClient = reads(record, "clientSeed", "text in quotation marks", found);
  const hasNonce = reads(record, "nonce", "a number", found);
  if (!hasServer || !hasClient || !hasNonce) return void 0;
  const before = found.failed.length;
  if (!/^[^:]{1,64}$/.test(textOf(clientSeed))) found.failed.push("clientSeed must be 1 to 64 characters (UTF-16 units), with no colon");
  if (!Number.isSafeInteger(nonce) || Number(nonce) < 0) found.failed.push(`nonce must be a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
  return found.failed.length > before ? void 0 : new Stream(textOf(serverSeed), `${clientSeed}:${nonce}`);
}
function parameterOf(record, found) {
  if (!reads(record, "game", "text in quotation marks", found)) return 0;
  const parameter = parameters.get(textOf(record.game));
  if (!parameter) {
    found.unsupported.push(`the game ${quoted(record.game)} is unsupported: only plinko and mines are checked here`);
    return 0;
  }
  const { name, low, high, usual } = parameter;
  const params = (
    /** @type {Fields} */
    record.params ?? {}
  );
  if (!reads({ params }, "params", "an object", found)) return 0;
  if (Object.keys(without(params, name)).length) {
    found.failed.push(`params is ${quoted(params)}, but ${record.game} takes only ${name}`);
    return 0;
  }
  const value = params[name] ?? usual;
  if (Number.isInteger(value) && Number(value) >= low && Number(value) <= high) return Number(value);
  if (reads(params, name, "a number", found)) found.failed.push(`${name} must be a whole number from ${low} to ${high}, not ${quoted(value)}`);
  return 0;
}
var kindOf = (value) => Object.prototype.toString.call(value);
function compare(path, claimed, computed, found) {
  if (kindOf(claimed) !== kindOf(computed)) {
    found.unreadable.push(`${path} is ${quoted(claimed)}, and must have the form of ${quoted(computed)}`);
  } else if (Array.isArray(claimed) && Array.isArray(computed) && claimed.length === computed.length) {
    for (const [i, item] of computed.entries()) compare(`${path}[${i}]`, claimed[i], item, found);
  } else if (isObject(claimed) && isObject(computed)) {
    for (const name of Object.keys(computed)) compare(`${path}.${name}`, claimed[name], computed[name], found);
    if (Object.keys(without(claimed, ...Object.keys(computed))).length) found.failed.push(`${path} has fields that the game does not give`);
  } else if (claimed !== computed) {
    found.failed.push(`${path} is ${quoted(claimed)}, but the seeds give ${quoted(computed)}`);
  }
}
async function checkSignature(record, found) {
  if (!reads(record, "signer", "64 hex characters", found) || !reads(record, "signature", "128 hex characters", found)) return;
  const key = await publicKey(textOf(record.signer)).catch(() => void 0);
  const isGood = key && await isSigned(key, textOf(record.signature), canonical(without(record, "signer", "signature")));
  if (!isGood) found.failed.push("the signature is not the signer's for this record");
}

// verifier/check.js
var maxCopies = 16;
async function check(files) {
  const unreadable = (reason) => ({ status: "unreadable", problem: { reason }, notes: [] });
  if (files.length > maxCopies) return unreadable(`at most ${maxCopies} files can be read together`);
  const contents = [];
  for (const file of files) {
    try {
      contents.push(await contentOf(file));
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return unreadable(`${file.name}: ${error.message}`);
    }
  }
  const places2 = contents.flatMap(({ pieces, name }) => pieces.map((piece) => ({ ...piece, file: name })));
  const notes = contents.flatMap(({ notes: notes2, name }) => notes2.map((note) => files.length > 1 ? `${name}: ${note}` : note));
  if (contents.every(({ isChain }) => isChain)) {
    const verdict = await audit(places2.map(({ text }, i) => ({ text, number: i + 1 })));
    const pages = contents.flatMap(({ page }, i) => page ? [{ file: files[i], html: page }] : []);
    return { ...verdict, notes, pages, lines: places2.map(({ text }) => text), place: places2[(verdict.problem?.line ?? 0) - 1] };
  }
  if (contents.some(({ isChain }) => isChain)) return unreadable("a match and GFS records cannot be read together: give one, and then the other");
  const rounds2 = [];
  for (const place of places2) {
    rounds2.push({ ...place, ...place.flaw ? { status: "unreadable", reasons: [place.flaw], record: {} } : await verifyRecord(place.text) });
  }
  const found = [...rounds2.map(({ status }) => status), ...contents.filter(({ cutOff }) => cutOff).map(() => "unreadable")];
  const worst = (
    /** @type {const} */
    ["failed", "unreadable", "unsupported"].find((status) => found.includes(status))
  );
  return { status: worst ?? "verified", notes, rounds: rounds2 };
}
async function contentOf(file) {
  const { text, page } = await readFile(file);
  const chain = find(text, entries);
  const whole2 = chain.pieces.filter(({ flaw }) => !flaw);
  const broken = chain.pieces.find(({ flaw }) => flaw);
  const cause = broken && `${broken.number} cannot be read: ${broken.flaw}`;
  const telling = chain.skipped ? /"prev"\s*:/ : /"prev"\s*:|"type"\s*:\s*"match"/;
  if (whole2.some(({ text: text2 }) => text2.includes('"sig"') && telling.test(text2))) {
    const pieces = broken && !["damaged", "unfinished"].includes((await audit(whole2)).status) ? whole2 : chain.pieces;
    return { ...chain, pieces, notes: cause ? [...chain.notes, `Line ${cause}.`] : chain.notes, name: file.name, isChain: true, page };
  }
  const rounds2 = find(text, records);
  if (rounds2.pieces.length || rounds2.cutOff) return { ...rounds2, name: file.name, isChain: false };
  if (cause) throw new Unreadable(`line ${cause}. Ask for the file itself, as an attachment`);
  throw new Unreadable("it holds no move of a match and no GFS record, so it is not a chain file");
}

// report/copies.js
var seen = /* @__PURE__ */ new Map();
async function withEarlierCopies(report) {
  const { end, status, lines = [], notes } = report;
  if (!end || status === "damaged") return report;
  const earlier = seen.get(end.opening.id);
  const all = /* @__PURE__ */ new Set([...earlier ?? [], ...lines]);
  seen.set(end.opening.id, all);
  if (!earlier || report.problem && all.size === new Set(lines).size) return report;
  const together = (
    /** @type {Report} */
    await check([new File([[...all].join("\n")], "the copies together")])
  );
  return together.problem ? { ...together, notes: ["This and what was given before are copies of one match, and they part. This is the verdict on them together."] } : { ...report, notes: [...notes, "This and what was given before are copies of one match, and they agree."] };
}

// report/facts.js
var fact = (...children) => h("match-fact", {}, children);
var factsIn = (view2) => [...view2.querySelectorAll("match-fact")].map(({ textContent }) => textContent.replace(/\s/g, "")).join("\n");
var factsOnPage = (page) => factsIn(inert(page.slice(page.indexOf("<main"), page.indexOf("</main>"))));

// report/inputs.js
function watchInputs(take, outdate) {
  const chooser = (
    /** @type {HTMLInputElement} */
    byId("chooser")
  );
  const box = (
    /** @type {HTMLTextAreaElement} */
    byId("pasted")
  );
  let isBoxShown = false;
  function takeBox() {
    isBoxShown = true;
    take([new File([box.value], "the pasted text")]);
  }
  function takeFiles([...files]) {
    if (!files.length) return;
    isBoxShown = false;
    box.value = "";
    take(files);
  }
  function takeFrom(event, data) {
    const text = data?.getData("text") ?? "";
    if (data?.files.length) {
      event.preventDefault();
      takeFiles(data.files);
    } else if (event.target !== box && text.includes("{")) {
      event.preventDefault();
      box.value = text;
      takeBox();
    }
  }
  chooser.addEventListener("change", () => {
    takeFiles(chooser.files ?? []);
    chooser.value = "";
  });
  byId("check").addEventListener("click", takeBox);
  box.addEventListener("input", () => isBoxShown && outdate());
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (event.target !== box) event.preventDefault();
    takeFrom(event, event.dataTransfer);
  });
  document.addEventListener("paste", (event) => takeFrom(event, event.clipboardData));
  byId("others").hidden = false;
}

// page/pieces.js
var pegGap = 10;
function ballPath({ payouts, path }) {
  let x = payouts.length * pegGap / 2;
  return [{ x, y: 2 }, ...path.map((right, row) => ({ x: x += (right - 0.5) * pegGap, y: (row + 1) * pegGap + 2 }))];
}
function pegs(fall, hasLanded) {
  const rows = fall.payouts.length - 1;
  const width = fall.payouts.length * pegGap;
  const floor = rows * pegGap + 6;
  const path = ballPath(fall);
  const end = path[path.length - 1];
  const landed = hasLanded ? Math.floor(end.x / pegGap) : -1;
  return h(
    `svg.pegs.p${fall.seat}`,
    { viewBox: `0 -2 ${width} ${floor + 30}`, role: "img", "aria-label": `Buckets: ${fall.payouts.join(", ")}` },
    Array.from({ length: rows }, (_, row) => Array.from({ length: row + 1 }, (_2, peg) => h("circle", { cx: width / 2 + (peg - row / 2) * pegGap, cy: row * pegGap + 6, r: 1.1 }))).flat(),
    fall.payouts.map((points, bucket) => h(
      `g.${bucket === landed ? "landed" : ""}`,
      { transform: `translate(${(bucket + 0.5) * pegGap} ${floor + 14})` },
      h("rect", { x: -4.5, y: -14, width: 9, height: 28, rx: 2 }),
      h("text", { transform: "rotate(-90)" }, points)
    )),
    h("polyline", { points: hasLanded ? path.map(({ x, y }) => `${x},${y}`).join(" ") : "" }),
    h("circle.ball", { r: 3, transform: `translate(${end.x} ${end.y})` })
  );
}
var tileMarks = { hidden: "", safe: "◆", mine: "●", hit: "✕" };

// report/boards.js
var pathView = (path, payouts, seat) => h("div.fall", {}, pegs({ path, payouts, seat }, true));
var tileNames = (tiles) => new Intl.ListFormat("en-GB").format(tiles.map(tileName));
function minefieldView(hidden, picks = [], unanswered = -1) {
  const label = [hidden.length && `Mines at ${tileNames(hidden)}.`, picks.length && `Picked ${tileNames(picks)}.`].filter(Boolean).join(" ");
  return h("div.board", {}, h(
    "div.tiles",
    { role: "img", "aria-label": label || "No tile is open." },
    upTo(25).map((tile) => {
      const shows = hidden.includes(tile) ? picks.includes(tile) ? "hit" : "mine" : picks.includes(tile) ? "safe" : "hidden";
      return h(`span.tile.${shows}`, {}, h("small", {}, tileName(tile)), tile === unanswered ? "?" : tileMarks[shows]);
    })
  ));
}

// page/dice.js
var pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
var dieFace = (face) => h(
  "svg.face",
  { viewBox: "0 0 100 100", "aria-hidden": true },
  h("rect", { x: 1, y: 1, width: 98, height: 98, rx: 19 }),
  pips[face].map((spot) => h("circle", { cx: 27 + spot % 3 * 23, cy: 27 + Math.floor(spot / 3) * 23, r: 9 }))
);
var named = (name, seat) => h(`span.name.p${seat}`, {}, name);

// report/phrases.js
var capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
var titleOf = (name) => capital(name.replaceAll("-", " "));
var counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
var whenOf = (s) => s.phase === "play" ? `in round ${played(s, s.turn) + 1}` : s.order.length ? "at the end" : "at the start";
var isComputer = (s, seat) => Boolean(s.opening.meta[`bot.${seat}`]);
var nameOf = (s, seat) => named(s.opening.players[seat]?.name ?? `${s.opening.witness?.name}’s witness`, seat);
var names = (s, seats) => seats.flatMap((seat, i) => [i > 0 && (i < seats.length - 1 ? ", " : " and "), nameOf(s, seat)]);
var section = (heading, ...children) => h("section.panel.stack", {}, h("h2", {}, heading), ...children);
var aside = (...children) => h("p.faint.small", {}, ...children);
var table = (head, rows) => h("div.scroll", {}, h(
  "table",
  {},
  h("thead", {}, h("tr", {}, head.map((cell) => h("th", { scope: "col" }, cell)))),
  h("tbody", {}, rows.map(([first, ...cells]) => h("tr", {}, h("th", { scope: "row" }, first), cells.map((cell) => h("td", {}, cell)))))
));
var banner = (tone, heading, ...children) => h(
  `section.panel.stack.verdict.is-${tone}`,
  {},
  h("h2", {}, h(`span.mark.${tone}`, { "aria-hidden": true }, { good: "✓", bad: "✕", faint: "!" }[tone]), h("span", {}, heading)),
  ...children
);

// report/caveats.js
var dropWords = (s) => [...names(s, signers(s.closers)), " went on without ", ...names(s, s.closers[0].seats)];
var isOnOneMachine = (s) => new Set(s.seated.map((seat) => machineOf(s, seat))).size === 1;
var keeperWords = (s, seat) => machineOf(s, seat) === seat ? [] : [nameOf(s, machineOf(s, seat)), "’s machine holds ", nameOf(s, seat), "’s key."];
function caveats(end) {
  const drops = chainTo(end).flatMap((s) => s.before && s.closers[0].type === "drop" ? [[`${capital(whenOf(s.before))}, `, ...dropWords(s), ". A file cannot show whether they were really absent."]] : []);
  const computers = everyone(end).filter((seat) => isComputer(end, seat));
  return computers.length ? [[...names(end, computers), computers.length > 1 ? " were computers." : " was a computer."], ...drops] : drops;
}
var wayWords = (s, open, withUsual) => [...new Set(open.map((e) => String(e.seats)))].flatMap((way) => {
  const entries2 = open.filter((e) => String(e.seats) === way);
  const what = entries2[0].seats ? ["go on without ", ...names(s, entries2[0].seats)] : withUsual && ["play on as usual"];
  return what ? [[`${capital(whenOf(s))}, `, ...names(s, [...new Set(signers(entries2))]), " signed to ", ...what, "."]] : [];
});

// report/cards.js
var cardsAbreast = 4;
async function keyWords(key) {
  const list = byId("words").textContent.split(" ");
  const bits = BigInt(`0x${(await H("key words", key)).slice(0, 15)}`);
  return upTo(6).map((i) => list[Number((bits >> BigInt(50 - 10 * i)) % 1024n)]).join(" ");
}
async function playersView(s) {
  const players = seatsOf(s.opening);
  const words = await Promise.all(players.map(({ key }) => keyWords(key)));
  return section(
    "Is it really them?",
    h("p", {}, "Anyone can type a name. Only a key can sign. Ask each player to read you their words, which their game shows on its home screen."),
    h("dl", {}, players.flatMap((_, seat) => [
      h("dt", {}, nameOf(s, seat), isComputer(s, seat) && h("span.tag", {}, "computer")),
      h("dd", {}, h("code", {}, words[seat]), aside(keeperWords(s, seat)))
    ]))
  );
}
function cardsTable(s, seats, show2) {
  const bonusRow = (title, points) => [title, ...seats.map((seat) => points(s.cards[seat]) || "–")];
  function cell(seat, box) {
    const { points } = s.cards[seat];
    return box in points ? h("button", { type: "button", click: () => show2(seat, box) }, fact(points[box])) : fact("–");
  }
  const rows = s.game.boxes.flatMap((box) => [
    [titleOf(box), ...seats.map((seat) => cell(seat, box))],
    ...box === upperBoxes.at(-1) ? [bonusRow("Bonus", (card) => card.upperBonus)] : []
  ]);
  if (s.cards.some((card) => card.jokerBonus)) rows.push(bonusRow(`${titleOf(s.opening.game)} bonus`, (card) => card.jokerBonus));
  return table(["", ...seats.map((seat) => fact(nameOf(s, seat)))], [...rows, ["Total", ...seats.map((seat) => fact(totals(s)[seat]))]]);
}
function cardsView(s, show2) {
  const seats = everyone(s);
  const half = Math.ceil(seats.length / 2);
  const groups = seats.length > cardsAbreast ? [seats.slice(0, half), seats.slice(half)] : [seats];
  const view2 = section(
    s.phase === "sealed" ? "The cards" : "The cards so far",
    h("div.on-screen", {}, aside("Press a score to see how it came about.")),
    groups.map((group) => cardsTable(s, group, show2))
  );
  view2.classList.add("cards");
  return view2;
}

// report/charts.js
function chartView(s, { title, series, percent, mark, caption }) {
  const [left, right, top, bottom] = [38, 312, 8, 148];
  const rounds2 = Math.max(1, ...series.flat().map(([round]) => Math.ceil(round)));
  const values = series.flat().map(([, value]) => value);
  const spread = Math.max(...values) - Math.min(...values) || 1;
  const magnitude = 10 ** Math.floor(Math.log10(spread / 2));
  const gap = percent ? 25 : Math.max(magnitude * ([1, 2, 5].find((n) => spread / (n * magnitude) <= 5) ?? 10), 1);
  const [low, high] = percent ? [0, 100] : [gap * Math.floor(Math.min(...values) / gap), gap * (Math.floor(Math.max(...values) / gap) + 1)];
  const x = (round) => left + round / rounds2 * (right - left);
  const y = (value) => bottom - (value - low) / (high - low) * (bottom - top);
  const compact = new Intl.NumberFormat("en", { notation: "compact" });
  return h(
    "figure",
    {},
    h("h3", {}, title),
    h(
      "svg.chart",
      { viewBox: "0 0 320 166", role: "img", "aria-label": title },
      upTo((high - low) / gap + 1).map((i) => low + i * gap).flatMap((value) => [
        h("line", { x1: left, x2: right, y1: y(value), y2: y(value) }),
        h("text.level", { x: left - 5, y: y(value) + 3.5 }, compact.format(value), percent && "%")
      ]),
      upTo(rounds2).map((i) => h("text", { x: x(i + 1), y: bottom + 14 }, i + 1)),
      mark ? h("line.turning", { x1: x(mark), x2: x(mark), y1: top, y2: bottom }) : null,
      series.map((points, seat) => h(`polyline.course.p${seat}`, { points: points.map(([round, value]) => `${x(round)},${y(value)}`).join(" ") }))
    ),
    h(
      "figcaption.small",
      {},
      everyone(s).map((seat) => h(
        "span.key",
        {},
        h("svg", { viewBox: "0 0 30 6", "aria-hidden": true }, h(`polyline.course.p${seat}`, { points: "1,3 29,3" })),
        nameOf(s, seat)
      )),
      caption && h("p.faint", {}, caption)
    )
  );
}
function totalsView(end) {
  const chain = chainTo(end).filter((s) => s.cards !== s.before?.cards);
  const series = everyone(end).map((seat) => chain.map((s) => [played(s, seat), totals(s)[seat]]));
  return chain.length > 2 && h("section.panel", {}, chartView(end, { title: "The totals, round by round", series }));
}
var analysisView = (s, { players = [], legend, charts }) => section(
  "Luck and skill",
  h("p.note", {}, "Worked out when this page was exported. Your browser has not checked this part."),
  table(["", "Total", "= Par", "+ Luck", "− Mistakes"], players.map(({ par, luck, mistakes, extent }, seat) => [h("div", {}, nameOf(s, seat), extent && aside(extent)), totals(s)[seat], par, luck, mistakes])),
  aside(legend),
  players.map(({ remark }, seat) => h("p", {}, nameOf(s, seat), `: ${remark}`)),
  h("div.columns", {}, charts.map((chart) => chartView(s, chart)))
);

// report/proof.js
var swap = (place, last) => `${String(last - 1).padStart(2, " ")} ↔ ${String(place).padEnd(2, " ")}`;
var sideName = (side) => ["left", "right"][side];
var readings = {
  roll: {
    explanation: "The range is cut into six equal parts, one for each face. The dice that were thrown take a number each, from the left.",
    label: (face) => face + 1,
    result: (face) => `a ${face + 1}`
  },
  ball: {
    explanation: "At each row the ball takes a number: left in the lower half of the range, and right in the upper.",
    label: sideName,
    result: sideName
  },
  stake: {
    explanation: "The 25 tiles stand in places 0 to 24, row by row, and are shuffled, each number choosing two places to swap. The tiles that end up first hide the mines.",
    label: () => "",
    result: swap
  },
  reveal: {
    explanation: "The players stand in places from 0 on, and are shuffled, each number choosing two places to swap.",
    label: (place) => place,
    result: swap
  }
};
var glimpse = (hex) => h("code", {}, `${hex.slice(0, 8)}…`);
var promisesFor = (s) => s.shares.length && s.before ? promisesFor(s.before) : s.promises;
function proofView(before, after, roll) {
  const { shares, key, stream } = roll;
  const reading = readings[before.phase === "order" ? "reveal" : before.game.moves[0]];
  const who = (seat) => nameOf(before, seat);
  const promises = promisesFor(before);
  return h(
    "div.stack.proof",
    {},
    h(
      "ol.stack",
      {},
      h(
        "li",
        {},
        h("b", {}, "Everyone made a promise. "),
        "Each of these programs picked a secret number, and signed its fingerprint. A fingerprint gives nothing away, and no other number fits it.",
        table(["", "Promised", "In step"], shares.map(({ seat }) => [who(seat), glimpse(promises[seat].next), promises[seat].step]))
      ),
      h(
        "li",
        {},
        h("b", {}, "Only then did they show their secrets. "),
        "It was too late to change one. Your browser took each fingerprint again, and compared it with the promise.",
        table(["", "Secret", "Promise"], shares.map(({ seat, seed }) => [who(seat), glimpse(seed), h("span.good", {}, "✓ kept")]))
      ),
      h(
        "li",
        {},
        h("b", {}, "The secrets were mixed "),
        "into ",
        glimpse(key),
        " ",
        isOnOneMachine(before) && !before.witness.length ? h("span.bad", {}, "But one machine held them all, so this roll proves nothing to anyone else.") : "Any change to one of them changes the whole mix. So nobody could steer it, as long as a single one kept their secret."
      ),
      h(
        "li",
        {},
        h("b", {}, "The mix gives numbers, "),
        `each from 0 to 4,294,967,295. ${reading.explanation}`,
        stream.draws.map((draw) => rangeView(draw, reading))
      )
    ),
    before.board && dealerWords(before),
    h("details", {}, h("summary", {}, "The exact values, and commands that redo them"), h("pre", {}, exactValues(before, roll))),
    h("p.conclusion", {}, conclusion(before, after))
  );
}
function conclusion(before, after) {
  const { dice, keep, drawn } = after;
  if (before.phase === "order") return ["So the order of play is ", ...names(after, after.order), "."];
  if (drawn && before.board) return [`So the ${drawn.length > 1 ? "mines are" : "mine is"} at ${tileNames(drawn)}.`];
  if (drawn) {
    const payout = buckets(drawn.length)[sum(drawn)];
    return [`So the ball goes right ${counted(sum(drawn), "time")} in ${drawn.length}, into the bucket that pays ${payout}.`];
  }
  const thrown = dice.filter((_, position) => !keep.includes(position));
  return [`So the throw is ${thrown.join(" ")}`, keep.length > 0 && `, and with what was kept the dice show ${dice.join(" ")}`, "."];
}
function dealerWords(s) {
  const [dealer] = following(s);
  const isOwnDealer = machineOf(s, dealer) === machineOf(s, s.turn);
  return h(
    "p.note",
    {},
    nameOf(s, dealer),
    " dealt, and kept their secret until the board was over, so their machine alone knew the mines. ",
    "Your browser has checked each of their answers. ",
    isOwnDealer && h("span.bad", {}, "That is the player’s own machine, so the player could have known too.")
  );
}
function rangeView({ word, outcomes, outcome }, { label, result }) {
  const width = 120;
  const part = width / outcomes;
  const x = word / 2 ** 32 * width;
  return h(
    "div.range",
    {},
    h("code", {}, word.toLocaleString("en")),
    h(
      "svg",
      { viewBox: `0 0 ${width} 20`, "aria-hidden": true },
      upTo(outcomes).map((i) => h(
        `g.${i === outcome ? "landed" : ""}`,
        {},
        h("rect", { x: i * part + 0.4, y: 5, width: part - 0.8, height: 15, rx: 2 }),
        h("text", { x: (i + 0.5) * part, y: 16 }, label(i))
      )),
      h("polyline", { points: `${x - 3},0 ${x + 3},0 ${x},5` })
    ),
    h("b", {}, outcome < outcomes ? result(outcome, outcomes) : "skipped")
  );
}
function exactValues(before, { number, shares, key, stream }) {
  const { opening } = before;
  const promises = promisesFor(before);
  const command = (text, tool, result) => `$ printf '${text.replaceAll("\n", "\\n")}' | ${tool}
${result}`;
  return [
    ...shares.map(({ seat, salt, seed }) => `Seat ${seat}
salt ${salt}
seed ${seed}
` + command(T("commit", opening.id, promises[seat].roll, seat, salt, seed), "sha256sum", promises[seat].next)),
    `The key
${command(T("roll", opening.id, number, ...shares.map(({ seed }) => seed)), "sha256sum", key)}`,
    ...stream.digests.map((digest, cursor) => "Numbers, of eight hex digits each\n" + command(`${stream.label}:${cursor}`, `openssl dgst -sha256 -hmac ${key}`, digest))
  ].join("\n\n");
}

// report/replay.js
function turnsTo(end) {
  const turns = [[]];
  for (const after of chainTo(end)) {
    const { before } = after;
    if (!before || before.phase === "accept" || after.phase === "sealed") continue;
    turns[turns.length - 1].push({ before, after });
    if (after.phase === "play" && (after.turn !== before.turn || after.cards !== before.cards)) turns.push([]);
  }
  return turns.filter((turn) => turn.length);
}
function replayOf(end, last, fromEnd) {
  const turns = turnsTo(end);
  const stage = h("div.stack.stage", { "aria-live": "polite" });
  const slider = (
    /** @type {HTMLInputElement} */
    h("input", { type: "range", min: 0, max: turns.length - 1, "aria-label": "Turn", input: () => go(slider.valueAsNumber) })
  );
  const stepper = (label, sign, by) => h("button.action", { type: "button", "aria-label": label, click: () => go(slider.valueAsNumber + by) }, sign);
  const controls = h("div.controls.on-screen", {}, stepper("The turn before", "←", -1), slider, stepper("The next turn", "→", 1));
  const view2 = section("Replay", controls, stage);
  function go(index) {
    if (!turns[index]) return;
    slider.valueAsNumber = index;
    stage.replaceChildren(...turnView(turns[index]), ...index === turns.length - 1 ? [last] : []);
  }
  go(fromEnd ? turns.length - 1 : Math.min(1, turns.length - 1));
  return {
    view: turns.length > 0 && view2,
    show(seat, box) {
      go(turns.findIndex((turn) => turn.some(({ after }) => box in after.cards[seat].points)));
      view2.scrollIntoView({ block: "nearest" });
    }
  };
}
function headingOf(start2) {
  if (start2.phase === "order") return ["Who goes first"];
  if (start2.phase === "seal") return ["The end"];
  return [`Round ${played(start2, start2.turn) + 1} · `, nameOf(start2, start2.turn)];
}
function turnView(turn) {
  const end = turn[turn.length - 1].after;
  const steps = turn.flatMap(({ before, after }) => [after.rolled && rollView(before, after, after.rolled), stepWords(before, after)]);
  return [
    h("h3", {}, headingOf(turn[0].before)),
    ...steps.filter((part) => part instanceof Element),
    aside(everyone(end).flatMap((seat) => [seat > 0 && " · ", nameOf(end, seat), ` ${totals(end)[seat]}`]))
  ];
}
function rollView(before, after, roll) {
  const { dice, keep, drawn } = after;
  let result = h(
    "div.hand",
    { role: "img", "aria-label": dice.map((face, i) => `${face}${keep.includes(i) ? " kept" : ""}`).join(", ") },
    dice.map((face, i) => h(`span.${keep.includes(i) ? "kept" : ""}`, {}, dieFace(face)))
  );
  if (before.phase === "order") result = h("p", {}, "The order of play: ", names(after, after.order), ".");
  else if (drawn && before.board) result = minefieldView(drawn, before.board.picks);
  else if (drawn) result = h("div", {}, pathView(drawn, buckets(drawn.length), before.turn), payoutsView(drawn.length));
  return h(`details.roll.p${before.turn}`, {}, h("summary", {}, result, h("span.why.on-screen", {}, "Proof")), proofView(before, after, roll));
}
function payoutsView(rows) {
  const half = buckets(rows).slice(0, Math.floor(rows / 2) + 1);
  return aside(`From the edge to the middle, the buckets pay ${half.map((points) => points.toLocaleString("en")).join(" · ")}.`);
}
function stepWords(before, after) {
  const [entry] = after.closers;
  if (entry.type === "drop") return h("p", {}, dropWords(after), before.shares.length || before.phase === "order" ? ", which voided a roll." : ".");
  if (after.cards === before.cards) return void 0;
  return h("p", {}, nameOf(before, before.turn), ` ${deedOf(before, after)}.`);
}
function deedOf(before, after) {
  const [{ type, points, box }] = after.closers;
  const { board, turn } = before;
  const gain = totals(after)[turn] - totals(before)[turn];
  if (type === "score") return `scored ${points} in ${titleOf(box)}${gain > points ? `, and a bonus of ${gain - points}` : ""}`;
  if (!board) return `got ${gain}`;
  return board.hit ? `hit a mine at ${tileNames(board.picks.slice(-1))}` : `picked ${tileNames(board.picks)}, and cashed out ${gain}`;
}

// report/result.js
function winWords({ kind, winners, end }) {
  if (kind === "disqualified" && !isDone(end, winners[0])) return [...names(end, winners), " wins as the only one left"];
  const verb = end.opening.players.length === 1 ? "finished with" : winners.length > 1 ? "share the win with" : "wins with";
  return [...names(end, winners), ` ${verb} ${totals(end)[winners[0]]}`, kind === "forfeit" && " by forfeit"];
}
function resultWords({ outcome, status }) {
  if (outcome?.winners.length) return winWords(outcome);
  return [status === "unfinished" ? "Not finished yet" : "No winner"];
}
function places(s, cheats) {
  const points = totals(s);
  const byTotal = everyone(s).sort((a, b) => points[b] - points[a]);
  const ranked = byTotal.filter((seat) => contenders(s).includes(seat) && !cheats.includes(seat));
  const place = (seat, rank, score) => h("li", {}, h("span.rank", {}, rank), fact(nameOf(s, seat)), isComputer(s, seat) && h("span.tag", {}, "computer"), h("b", {}, fact(score)));
  return [
    ...ranked.map((seat) => place(seat, 1 + ranked.filter((other) => points[other] > points[seat]).length, points[seat])),
    ...byTotal.filter((seat) => !ranked.includes(seat)).map((seat) => place(seat, "", cheats.includes(seat) ? "disqualified" : "dropped"))
  ];
}
function resultView(report, s, decider) {
  const isRanked = report.outcome?.winners.length || report.status === "unfinished";
  return h(
    "section.panel.stack.result",
    {},
    h("h1", {}, fact(...resultWords(report))),
    h("ol.ranking", {}, isRanked ? places(s, report.outcome?.cheats ?? []) : []),
    decider && h("p", {}, decider, h("span.faint.small", {}, " (By the sender’s reckoning.)"))
  );
}

// report/verdict.js
function verdictView(report, shown) {
  const { status, problem, outcome, end, open, place, notes } = report;
  if (problem?.reason.endsWith(anotherMatch)) {
    return banner("faint", "These are different matches", h("p", {}, "Only copies of one match can be read together. Give them one at a time."));
  }
  const [tone, heading, ...explanation] = answerOf(report);
  const ways = end && open ? wayWords(end, open, status === "disputed") : [];
  const view2 = banner(
    tone,
    heading,
    explanation.map((words) => h("p", {}, words)),
    problem && outcome?.kind === "sealed" && h("p", {}, "The result that the players signed at the end still stands."),
    place && h("details", {}, h("summary", {}, `See line ${place.number} of ${place.file}`), h("pre", {}, place.text)),
    [...shown ? caveats(shown) : [], ...ways, ...notes].map((note) => h("p.note", {}, note))
  );
  if (shown) view2.prepend(h("p.question", {}, "Could anyone have cheated?"));
  if (shown && !problem) view2.append(h("a.small.on-screen", { href: "#others" }, "Still in doubt?"));
  return view2;
}
function answerOf({ status, problem, end, owing }) {
  const reason = problem ? problemWords(problem, end) : [];
  if (status === "unreadable") return ["faint", "This cannot be read", [`${problem?.reason}.`]];
  if (status === "unsupported") return ["faint", "This needs a newer page", reason, ["The match may well be fair. A newer version of yahtzee may read it."]];
  if (status === "damaged" || !end) {
    return ["bad", "This file is damaged", reason, ["It was changed or has lost a part. That blames nobody: ask another player for their copy."]];
  }
  if (status === "disputed") return ["bad", "This match went two ways", ["Both ways follow the rules, and the file cannot say which came first."]];
  if (problem?.seat !== void 0) {
    const { seat } = problem;
    return [
      "bad",
      ["Yes: ", nameOf(end, seat), machineOf(end, seat) === seat ? " cheated" : "’s seat cheated"],
      reason,
      ["Only that player’s key could have signed this, so the file is proof. ", ...keeperWords(end, seat)]
    ];
  }
  const answer = fairnessOf(end);
  if (status === "unfinished") answer.push(owedWords(end, owing ?? []));
  return answer;
}
function fairnessOf(end) {
  const rolls = chainTo(end).filter((s) => s.rolled);
  const alone = rolls.filter(isOnOneMachine);
  const checked = `Your browser has just checked ${counted(rolls.length, "roll")} and every score.`;
  const [start2] = chainTo(end);
  if (start2.witness.length && alone.every((s) => s.witness.length)) {
    return [alone.length ? "faint" : "good", "Not unless the witness helped", [
      nameOf(end, start2.witness[0]),
      ` and the player on turn made the rolls together. A player who controlled that machine could have chosen their own, and no file can show that. ${checked}`
    ]];
  }
  if (isOnOneMachine(start2)) {
    return ["faint", "Possibly: no second machine took part", [`${checked} But it was all played on one machine, whose owner could have chosen the rolls.`]];
  }
  if (alone.length) {
    return ["faint", "Possibly: one side finished alone", [`${checked} But one machine made the last ${counted(alone.length, "roll")} by itself, and could have chosen them.`]];
  }
  return [
    "good",
    end.phase === "sealed" ? "No: the rolls were fair" : "Not so far",
    [`Each roll was mixed from secrets on more than one machine, so no player could choose it. ${checked}`]
  ];
}
function owedWords(s, owing) {
  if (s.phase === "seal") {
    return ["Every round has been played. It is waiting for ", ...names(s, owing), " to sign the final totals, which their game does by itself once it is running."];
  }
  const isMove = s.phase === "play" && duty(s).seats.includes(s.turn);
  return ["It is waiting for ", ...names(s, owing), s.phase === "accept" ? " to accept the match." : isMove ? " to move." : " to do their part in a roll."];
}
var problemWords = ({ seat, reason }, s) => s && seat !== void 0 ? [`${capital(whenOf(s))}, `, nameOf(s, seat), ` ${reason}.`] : [`${capital(reason)}.`];

// report/match.js
function subjectOf({ opening: { game, options, created, id } }) {
  const rules = Object.entries(options).filter(([name]) => name !== "payouts").map(([name, value]) => `${value === "none" ? "no" : value} ${name}`);
  const date = new Date(created);
  const day = date.getTime() && date.toLocaleDateString("en-GB", { dateStyle: "medium" });
  return [titleOf(game), ...rules, day, `match ${id.slice(0, 8)}`].filter(Boolean).join(" · ");
}
async function openBoardView({ status, place }, s) {
  if (!s.board) return void 0;
  const entry = status === "cheated" && place && parseObject(place.text);
  const mines2 = entry && entry.type === "reveal" ? await promisedMines(
    s,
    /** @type {Entry} */
    entry
  ) : void 0;
  const { picks, hit, awaits } = s.board;
  const known = mines2 ?? (hit ? picks.slice(-1) : []);
  return awaits === "answer" ? minefieldView(known, picks.slice(0, -1), picks.at(-1)) : minefieldView(known, picks);
}
async function matchView(report, exported) {
  const { outcome, problem, status } = report;
  const end = outcome?.winners.length ? outcome.end : report.end;
  if (!end) return h("div.stack", {}, verdictView(report));
  const analysis2 = exported.head === end.head ? exported : void 0;
  const lastWords = problem && end.phase !== "sealed" ? problemWords(problem, report.end) : [...resultWords(report), "."];
  const board = await openBoardView(report, end);
  const replay = replayOf(end, h("div.stack", {}, board, h("p.note", {}, lastWords)), status !== "finished");
  const answers = [resultView(report, end, analysis2?.decider), verdictView(report, end)];
  return h(
    "div.stack",
    {},
    h("p.subject", {}, subjectOf(end)),
    h("div.columns.answers", {}, problem ? answers.reverse() : answers),
    h("div.columns", {}, cardsView(end, replay.show), h("div.stack", {}, replay.view, totalsView(end))),
    analysis2?.players && analysisView(end, analysis2),
    await playersView(end)
  );
}

// report/rounds.js
var maxRoundsDrawn = 100;
var titles = { failed: "✕ Failed", unreadable: "? Could not be read", unsupported: "… Cannot be checked here", verified: "✓ Verified" };
var example = '{"spec":"GFS/1.0","game":"mines","params":{"mines":3},"serverSeed":"5c1f…","commitment":"ab37…","clientSeed":"lucky","nonce":42,"cursor":2,"result":[9,17,22]}';
function recordsView({ status, rounds: rounds2, notes }) {
  const those = (status2) => rounds2.filter((round) => round.status === status2);
  const heading = {
    verified: rounds2.length > 1 ? `All ${counted(rounds2.length, "record")} check out` : "This record checks out",
    failed: `${those("failed").length} of ${counted(rounds2.length, "record")} failed`,
    unsupported: `${those("unsupported").length} of ${counted(rounds2.length, "record")} cannot be checked here`,
    unreadable: rounds2.length > 1 ? "Not all of these records could be read" : "This record could not be read"
  }[status];
  return [
    banner(
      status === "verified" ? "good" : status === "failed" ? "bad" : "faint",
      heading,
      status === "unreadable" && [
        h("p", {}, "That does not make it false. Copy it again from where it came from. A record looks like this:"),
        h("pre", {}, example)
      ],
      h(
        "p",
        {},
        "A record checks out if its server seed fits the commitment, and the seeds give its result. ",
        "Whether that commitment was shown before play, and who signed, is for you to know."
      ),
      notes.map((note) => h("p.note", {}, note)),
      rounds2.length > maxRoundsDrawn && aside(`The first ${maxRoundsDrawn} are shown, failures first.`)
    ),
    h("div.columns", {}, Object.keys(titles).flatMap(those).slice(0, maxRoundsDrawn).map(roundView))
  ];
}
function roundView({ status, reasons, record, drawn, file, number }) {
  const picture = (numbers) => record.game === "plinko" ? pathView(numbers, upTo(numbers.length + 1), 0) : minefieldView(numbers);
  const { path: claimed } = record.game === "plinko" ? Object(record.result) : { path: record.result };
  const differs = status === "failed" && drawn && Array.isArray(claimed) && String(claimed) !== String(drawn);
  const isDrawable = differs && claimed.length <= 25 && claimed.every((n) => upTo(record.game === "plinko" ? 2 : 25).includes(n));
  return section(
    titles[status],
    aside(`Line ${number} of ${file}`, "game" in record && `: game ${quoted(record.game)}, bet number ${quoted(record.nonce)}`),
    reasons.map((reason) => h(`p.${status === "failed" ? "bad" : ""}`, {}, `${reason}.`)),
    drawn && h(
      "div.pair",
      {},
      h("figure", {}, picture(drawn), h("figcaption.small", {}, "What the seeds give")),
      isDrawable && h("figure", {}, picture(claimed), h("figcaption.small.bad", {}, "What the record says"))
    )
  );
}

// report/main.js
var claim = byId("claim");
var view = byId("view");
var analysis = JSON.parse(byId("analysis").textContent);
var ownChain = document.getElementById("chain")?.textContent.trim();
var ownFile = new File([ownChain ?? ""], "this page’s match");
var filesShown = [];
var matchShown = [];
var ownId;
function sayProgress(text) {
  delete document.documentElement.dataset.verdict;
  byId("progress").textContent = text;
}
function present(status, ...parts) {
  view.replaceChildren(...parts);
  byId("progress").textContent = "";
  document.title = `${view.querySelector("h1, h2 > :last-child")?.textContent} · Crypto Yahtzee`;
  document.documentElement.dataset.verdict = status;
}
async function warnings(report, files, drawn) {
  const claims = files[0] === ownFile ? [{ file: ownFile, facts: factsIn(claim) }] : (report.pages ?? []).map(({ file, html }) => ({ file, facts: factsOnPage(html) }));
  const banners = [];
  for (const { file, facts } of claims.filter(({ facts: facts2 }) => facts2)) {
    const alone = files.length > 1 ? await matchView(
      /** @type {Report} */
      await check([file]),
      analysis
    ) : drawn;
    if (facts === factsIn(alone)) continue;
    banners.push(banner(
      "bad",
      `${file === ownFile ? "This page" : file.name} was edited`,
      h("p", {}, "The result that it showed is not the one that its match gives. Below is what the match gives.")
    ));
  }
  if (ownId && report.end && report.end.opening.id !== ownId) {
    banners.push(banner(
      "faint",
      "This is another match",
      h("p", {}, "It is not the one that this page came with, so neither vouches for the other.")
    ));
  }
  return banners;
}
async function judged(report, files) {
  if (files[0] === ownFile) ownId = report.end?.opening.id;
  const together = await withEarlierCopies(report);
  const drawn = await matchView(report, analysis);
  const shown = together === report ? drawn : await matchView(together, analysis);
  return { status: together.status, parts: [...await warnings(report, files, drawn), shown] };
}
async function show(files) {
  filesShown = files;
  sayProgress("Checking…");
  const found = await check(files);
  const { status, parts } = "rounds" in found ? { status: found.status, parts: recordsView(found) } : await judged(found, files);
  if (files !== filesShown) return;
  if (matchShown.length && !("rounds" in found) && !found.end) {
    present(status, verdictView(found), h("p.faint", {}, "Below is still the match from before."), ...matchShown);
    return;
  }
  matchShown = "end" in found ? parts : [];
  present(status, ...parts);
}
function showOrSay(files) {
  scrollTo(0, 0);
  show(files).catch((error) => {
    view.replaceChildren();
    sayProgress(`Not checked, since this page failed: ${error}. Use “yahtzee audit” instead.`);
  });
}
async function start() {
  view.replaceChildren();
  sayProgress("");
  customElements.define("checked-view", class extends HTMLElement {
  });
  try {
    await publicKey(`58${"66".repeat(31)}`);
  } catch {
    sayProgress(isSecureContext ? "This browser is too old to check a match: that takes Safari 17, Chrome 137 or Firefox 129." : "A browser checks a match only in a saved file, or over HTTPS.");
    return;
  }
  listen("click", "input");
  watchInputs(showOrSay, () => sayProgress("The text in the box has changed since this was checked. Press Check."));
  if (ownChain) {
    showOrSay([ownFile]);
  } else if (claim.dataset.status === "unreadable") {
    document.documentElement.dataset.verdict = "unreadable";
  } else if (claim.dataset.status) {
    present("unreadable", banner(
      "bad",
      "This page has lost its match",
      h("p", {}, "The moves were cut out of it, so the result that it showed proves nothing. Ask a player for the page again.")
    ));
  }
}
Object.assign(globalThis, { verifier: { check } });
start();
