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

// page/dice.js
var pips = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
var dieFace = (face) => h(
  "svg.face",
  { viewBox: "0 0 100 100", "aria-hidden": true },
  h("rect", { x: 1, y: 1, width: 98, height: 98, rx: 19 }),
  pips[face].map((spot) => h("circle", { cx: 27 + spot % 3 * 23, cy: 27 + Math.floor(spot / 3) * 23, r: 9 }))
);
var logo = () => h("div.logo", {}, [2, 3, 4, 5, 6].map((face, i) => h(`div.kept.p${i}`, {}, dieFace(face))));
var named = (name, seat) => h(`span.name.p${seat}`, {}, name);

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
var isSigned = (key, signature, text) => crypto.subtle.verify("Ed25519", key, fromHex(signature), utf8(text));
var p = 2n ** 255n - 19n;
var d = 37095705934669439343138083508754565189542113879843219016388785533085940283555n;
var power = (base, exponent) => exponent ? power(base * base % p, exponent / 2n) * (exponent % 2n ? base : 1n) % p : 1n;
function isSoundKey(key) {
  const y = fromHex(key).reduceRight((sum2, byte) => sum2 * 256n + BigInt(byte), 0n) % 2n ** 255n;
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
var quoted = (value) => value === void 0 ? "nothing" : canonical(value).slice(0, 80).replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "�");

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
var drawMines = async (stream, count) => (await shuffled(upTo(25), (n) => stream.scaled(n))).slice(0, count).sort((a, b) => a - b);

// verifier/state.js
var sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
var except = (seats, others) => seats.filter((seat) => !others.includes(seat));
var ascends = (numbers) => numbers.every((n, i) => !i || n > numbers[i - 1]);
var signers = (entries) => entries.map((e) => e.seat);
var headAfter = (closers) => H("step", ...closers.map((e) => e.id));
var everyone = (s) => upTo(s.opening.players.length);
var totals = (s) => s.cards.map((card) => sum(Object.values(card.points)) + card.upperBonus + card.jokerBonus);
var played = (s, seat) => Object.keys(s.cards[seat].points).length;
var isDone = (s, seat) => played(s, seat) === s.game.boxes.length;
var unrevealed = (s) => except(s.seated, signers(s.shares));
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
  return { seats: s.seated, types: [s.phase === "order" ? "reveal" : s.phase] };
}
var moveOrReveal = (s) => s.shares.length ? { seats: unrevealed(s), types: ["reveal"] } : { seats: [s.turn], types: s.game.moves };
async function foul(s, e) {
  if (s.phase === "sealed") return "the match was already sealed";
  if (e.type === "drop") {
    if (s.phase === "accept") return "nobody can be dropped before everyone has accepted the match";
    const named2 = e.seats.length && ascends(e.seats) && !except(e.seats, s.seated).length && !e.seats.includes(e.seat);
    return named2 ? "" : "a drop must name other seated players, in ascending order";
  }
  const { seats, types } = duty(s);
  if (!seats.includes(e.seat)) return "it was not for them to sign anything then";
  if (!types.includes(e.type)) return `that step takes only a ${types.join(" or a ")}`;
  if (e.seed && await H("commit", s.opening.id, s.roll, e.seat, e.salt, e.seed) !== s.promises[e.seat].next) {
    return `the secret that they revealed for roll ${s.roll} is not the one that they had promised`;
  }
  if (e.type === "seal" && String(e.totals) !== String(totals(s))) return `the totals are ${totals(s).join(", ")}, and they sealed others`;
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
    promises: everyone(s).map((seat) => closers.find((e) => e.seat === seat && e.next) ?? s.promises[seat])
  };
  const change = (changes) => Object.assign(next, changes);
  if (closers[0].type === "drop") change({ seated: signers(closers), roll: s.roll + 1, shares: [], board: void 0 });
  else if (s.phase === "accept") change({ phase: "order" });
  else if (s.phase === "seal") change({ phase: "sealed" });
  else if (s.phase === "play") change(s.game.play(s, closers[0]));
  if (!unrevealed(next).length) {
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
var alike = (dice, count) => [6, 5, 4, 3, 2, 1].filter((face) => dice.filter((die) => die === face).length >= count);
var isHouse = (dice) => alike(dice, 3).length === 1 && alike(dice, 2).length === 2;
var isFiveAlike = (dice) => alike(dice, 5).length === 1;
var hasRun = (dice, length, starts = [1, 2, 3]) => starts.some((start2) => upTo(length).every((i) => dice.includes(start2 + i)));
var allIfAlike = (count) => (dice) => alike(dice, count).length ? sum(dice) : 0;
var thoseAlike = (count) => (dice) => count * (alike(dice, count)[0] ?? 0);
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
var isOpening = exactly({
  type: string,
  version: (v) => v === 1,
  step: (v) => v === 0,
  seat: (v) => v === 0,
  sig: hexOf(64),
  game: string,
  options: isObject,
  created: string,
  meta: (v) => isObject(v) && Object.values(v).every(string),
  players: (v) => Array.isArray(v) && v.length >= 1 && v.length <= 8 && v.every(isPlayer)
});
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
  if (!isOpening(fields)) return "it does not have exactly the fields of an opening, each well formed";
  const opening = (
    /** @type {Opening & {sig: string}} */
    fields
  );
  const { players } = opening;
  if (!players.every(({ key }) => isSoundKey(key))) return "it has a key that is none, or that anyone could sign for";
  if (players.some((a, seat) => players.slice(0, seat).some((b) => a.name === b.name || a.key === b.key))) return "it has a name or a key twice";
  const signed = T("match", canonical(without(fields, "sig")));
  if (!await isSigned(await publicKey(players[0].key), opening.sig, signed)) return "its signature fails, so it was changed after signing";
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
async function grow(root, entries) {
  const tree = { branches: /* @__PURE__ */ new Map([[root, []]]), latest: /* @__PURE__ */ new Map(), accusations: [] };
  const byPrev = new Map(entries.map((e) => [e.prev, []]));
  for (const e of entries) byPrev.get(e.prev)?.push(e);
  for (const [s, after] of tree.branches) {
    const signed = (byPrev.get(s.head) ?? []).filter((e) => e.step === s.step && s.seated.includes(e.seat));
    const { sound, firsts, twins } = await judge(tree, s, signed);
    for (const way of [...new Set(firsts.map(wayOf))].sort((a, b) => a - b)) {
      const closers = firsts.filter((e) => wayOf(e) === way);
      if (except(way ? except(s.seated, closers[0].seats) : duty(s).seats, signers(closers)).length) continue;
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
        accuse("signed two different entries for one step, which is how one tells two players different things");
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
  const count = Math.min(choices.reduce((product, { length }) => product * length, 1), twins.length + maxSpareCombinations);
  for (let number = 0; number < count; number++) {
    let digits = number;
    yield choices.map((entries) => {
      const picked = entries[digits % entries.length];
      digits = Math.floor(digits / entries.length);
      return picked;
    });
  }
}

// verifier/outcome.js
function machineOf(s, seat) {
  const at = s.opening.meta[`at.${seat}`] ?? "";
  return /^[+-]?\d+$/.test(at) && Number(at) >= 0 && Number(at) < seat ? machineOf(s, Math.abs(Number(at))) : seat;
}
var withHousemates = (s, seats) => everyone(s).filter((seat) => seats.some((other) => machineOf(s, other) === machineOf(s, seat)));
var contenders = (s) => everyone(s).filter((seat) => s.seated.includes(seat) || isDone(s, seat));
var leaders = (s, seats) => seats.filter((seat) => seats.every((other) => totals(s)[other] <= totals(s)[seat]));
function leftBehind(s) {
  const machine = withHousemates(s, s.seated.slice(0, 1));
  return except(s.seated, machine).length ? [] : except(everyone(s), machine);
}
function unwitnessedFrom(end) {
  const alone = chainTo(end).filter((s) => leftBehind(s).length);
  return alone.some((s) => s.rolled) ? alone[0].step : 0;
}
function bySeal(end) {
  const isForfeit = leftBehind(end).length > 0 && !leftBehind(end).some((seat) => isDone(end, seat));
  return { kind: isForfeit ? "forfeit" : "sealed", winners: leaders(end, contenders(end)), cheats: [], end, unwitnessed: unwitnessedFrom(end) };
}
function honestEnd({ branches, latest }, root, cheats) {
  const lasts = [...latest].filter(([seat]) => !cheats.includes(seat)).map(([, s]) => s);
  const tips = lasts.filter((s) => !lasts.some((other) => other !== s && parting(s, other) === s));
  if (new Set(tips).size > 1) return tips.reduce(parting);
  for (let end = tips[0] ?? root; ; ) {
    const next = branches.get(end)?.find((s) => s.closers[0].type !== "drop" || except(s.seated, cheats).length);
    if (!next) return end;
    end = next;
  }
}
function byDisqualification(tree, root) {
  const accused = everyone(root).filter((seat) => tree.accusations.some((a) => a.seat === seat));
  const cheats = everyone(root).some((seat) => machineOf(root, seat) > 0) ? withHousemates(root, accused) : accused;
  const end = honestEnd(tree, root, cheats);
  const left = except(contenders(end), cheats);
  const winners = left.length === 1 || left.every((seat) => isDone(end, seat)) ? leaders(end, left) : [];
  return { kind: "disqualified", winners, cheats, end, unwitnessed: unwitnessedFrom(end) };
}
function outcomeOf(tree, status) {
  const states = [...tree.branches.keys()];
  const endings = states.filter((s) => s.phase === "sealed").map(bySeal);
  const byAll = endings.filter(({ end }) => end.seated.length === end.opening.players.length);
  if (byAll.length === 1) return byAll[0];
  if (status === "finished") return endings[0];
  if (status === "cheated") return byDisqualification(tree, states[0]);
  const agree = endings.every((o) => o.kind === "sealed" && !o.unwitnessed && String(o.winners) === String(endings[0].winners));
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
var rounds = (count) => upTo(count).map((round) => `round-${round + 1}`);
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
var cashOut = (count, picks) => Math.floor(99 * choose(25, picks) / choose(25 - count, picks));
var boardOf = (s) => (
  /** @type {Board} */
  s.board
);
var mines = (count) => ({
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
    return { seats: [s.turn], types: [...picks < 25 - count ? ["pick"] : [], ...picks ? ["cash"] : []] };
  },
  async foul(s, e) {
    if (e.type === "pick" && (e.tile > 24 || boardOf(s).picks.includes(e.tile))) return "a pick must be a tile that is not yet open";
    if (e.type !== "reveal" || s.board?.awaits !== "reveal") return "";
    const { commitment, picks, hit } = s.board;
    const { key, stream } = await rollOf(s, [...s.shares, e]);
    if (await sha256(key) !== commitment) return "as dealer they had promised another board than the secrets give";
    const hidden = await drawMines(stream, count);
    const lie = picks.find((tile) => hidden.includes(tile) !== (hit && tile === picks.at(-1)));
    return lie === void 0 ? "" : `as dealer they called tile ${lie} ${hidden.includes(lie) ? "safe, and it hides a mine" : "a mine, and it is safe"}`;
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
    return { drawn: await drawMines(stream, count), cards: endRound(s, hit ? 0 : cashOut(count, picks.length)), board: void 0 };
  }
});

// verifier/audit.js
var anotherMatch = "it opens another match";
async function audit(lines) {
  const opening = await findOpening(lines);
  if ("status" in opening) return opening;
  const game = gameOf(opening);
  if (!game) return { status: "unsupported", problem: { reason: `this page does not know the game ${quoted(opening.game)} with the options ${quoted(opening.options)}` } };
  const { entries, damage } = await readLines(lines, opening, game);
  entries.sort((a, b) => a.step - b.step || a.seat - b.seat || a.line - b.line);
  const root = firstState(opening, game);
  const tree = await grow(root, entries);
  const verdict = { ...verdictOn(tree, root, entries), signatures: 1 + new Set(entries.map((e) => e.id)).size };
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
    if (typeof fields.version === "number" && fields.version !== 1) {
      verdict = { status: "unsupported", problem: { reason: `this page does not know version ${fields.version} of the protocol`, line } };
    } else if (verdict.status === "damaged") {
      verdict.problem = { reason: `the opening entry is not valid: ${opening}`, line };
    }
  }
  return verdict;
}
function gameOf({ game, options }) {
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
      return exactly({ payouts: within(1, 1), mines: within(1, 24) })(options) && mines(Number(options.mines));
    default:
      return false;
  }
}
async function readLines(lines, opening, game) {
  const keys = await Promise.all(opening.players.map(({ key }) => publicKey(key)));
  async function read(fields) {
    if (!fields) return "it is not a JSON object, or has a field twice";
    if (fields.type !== "match") return readEntry(fields, opening, game, keys);
    const other = await readOpening(fields);
    if (typeof other === "string") return other;
    return other.id === opening.id ? null : anotherMatch;
  }
  const entries = [];
  let damage;
  for (const { number: line, text } of lines) {
    await pauseNowAndThen();
    const found = await read(parseObject(text));
    if (typeof found === "string") damage ??= { reason: `this line is no entry of the match: ${found}`, line };
    else if (found) entries.push({ ...found, line });
  }
  return { entries, damage };
}
function verdictOn({ accusations, branches }, root, entries) {
  const [proof] = accusations.sort((a, b) => a.provedIn - b.provedIn || a.seat - b.seat);
  if (proof) return { status: "cheated", end: proof.soundTo, problem: proof };
  const [end, ways] = [...branches].find(([, after]) => after.length !== 1) ?? [root, []];
  const open = entries.filter((e) => e.step === end.step && e.prev === end.head && end.seated.includes(e.seat));
  if (ways.length) return { status: "disputed", end, open, problem: { reason: `step ${end.step} was signed to its end in ${ways.length} different ways`, step: end.step } };
  const chain = chainTo(end);
  const stray = entries.find((e) => end.seated.includes(e.seat) && chain[e.step - 1]?.head !== e.prev);
  if (stray) {
    const step = Math.min(stray.step, end.step);
    return { status: "damaged", end, problem: { reason: `a line is missing: the chain breaks at step ${step}, and never reaches this entry`, line: stray.line, step } };
  }
  if (end.phase === "sealed") return { status: "finished", end };
  return { status: "unfinished", end, open, owing: except(duty(end).seats, signers(open.filter((e) => e.type !== "drop"))) };
}

// verifier/files.js
var maxFileBytes = 16 << 20;
var maxLineBytes = 16 << 10;
var maxLines = 2e5;
var maxDepth = 16;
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
  const content = scan(withoutPage(decode(bytes)));
  if (!content.lines.length && !content.notes.length) throw new Unreadable("it is empty");
  return content;
}
function decode(bytes) {
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()];
  return new TextDecoder(marked).decode(bytes);
}
function withoutPage(text) {
  const chain = /^\s*</.test(text) ? /<pre id="chain">([^<]*)/.exec(text)?.[1] : void 0;
  if (chain === "") throw new Unreadable("it is a page with no match in it");
  return chain === void 0 ? text : new DOMParser().parseFromString(`<p>${chain}`, "text/html").body.textContent ?? "";
}
function scan(text) {
  const content = { lines: [], notes: [], cutOff: false };
  let [at, number, inArray, afterFence, skipped, garbled] = [0, 1, false, false, false, false];
  while (at < text.length) {
    if (content.lines.length > maxLines) throw new Unreadable(`it has more than the limit of ${maxLines} lines`);
    const c = text[at];
    const togglesArray = inArray ? c === "]" : c === "[" && /^\s*[{\]]/.test(text.slice(at + 1, at + 513));
    if (togglesArray || /[\s\x85]/.test(c) || inArray && c === ",") {
      inArray = inArray !== togglesArray;
      number += Number(c === "\n");
      at++;
      continue;
    }
    const ahead = text.slice(at, at + maxLineBytes + 2);
    const end = c === "{" ? objectEnd(ahead, number) : ahead.search(/[\r\n]/);
    const piece = end < 0 ? ahead : ahead.slice(0, end);
    if (utf8(piece).length > maxLineBytes) throw new Unreadable(`what begins on line ${number} is longer than the limit of ${maxLineBytes >> 10} KiB`);
    afterFence ||= /^(```|~~~)/.test(piece);
    if (c !== "{" && !piece.includes('":') && (!content.lines.length || afterFence)) {
      if (!skipped) content.notes.push(`Text around the JSON, such as line ${number}, was skipped.`);
      skipped = true;
    } else if (end < 0) {
      content.notes.push(`The last line (${number}) is cut off, as after a crash, and was left out.`);
      content.cutOff = true;
    } else {
      if (piece.includes("�") && !garbled) {
        garbled = true;
        content.notes.push(`What begins on line ${number} is not UTF-8. If the file was saved again as ANSI, use the original.`);
      }
      content.lines.push({ number, text: piece });
      afterFence = false;
    }
    number += piece.split("\n").length - 1;
    at += piece.length;
  }
  return content;
}
function objectEnd(text, line) {
  let [depth, inString, escaped] = [0, false, false];
  for (let at = 0; at < text.length; at++) {
    const c = text[at];
    if (c === "\n") depth = inString || "{`".includes(text[at + 1] ?? "") ? 0 : depth;
    else if (inString) [inString, escaped] = [escaped || c !== '"', !escaped && c === "\\"];
    else if (c === '"') inString = true;
    else if (c === "{" || c === "[") depth++;
    else if (c === "}" || c === "]") depth--;
    if (depth > maxDepth) throw new Unreadable(`what begins on line ${line} is nested deeper than the limit of ${maxDepth}`);
    if (!depth) return at + 1;
  }
  return -1;
}

// verifier/records.js
var parameters = /* @__PURE__ */ new Map([
  ["plinko", { name: "rows", low: 8, high: 16, usual: 16 }],
  ["mines", { name: "mines", low: 1, high: 24, usual: 3 }]
]);
var textOf = (value) => typeof value === "string" ? value : "";
var isSaid = (value) => (value ?? "") !== "";
async function verifyRecord(text) {
  if (!parseObject(text)) return { status: "failed", reasons: ["this is not a JSON object, or it has a field twice"], record: {} };
  const record = JSON.parse(text);
  const [game, profile] = [textOf(record.game), textOf(record.profile)];
  const faults = [];
  const unchecked = [];
  const verdict = (drawn2) => ({ status: faults.length ? "failed" : unchecked.length ? "unsupported" : "verified", reasons: [...faults, ...unchecked], record, drawn: drawn2 });
  if (record.spec !== "GFS/1.0") faults.push(`spec is ${quoted(record.spec)}, and not "GFS/1.0"`);
  if ((profile || game) === "crash" || profile && profile !== "single-player" && !parameters.has(game)) {
    unchecked.push(`the profile ${quoted(profile || game)} is unsupported: only single-player records are checked here`);
    return verdict();
  }
  if ((record.profile ?? "single-player") !== "single-player") faults.push(`profile is ${quoted(record.profile)}, but a round of this game has "single-player"`);
  if (isSaid(record.beacon)) unchecked.push("the beacon is unsupported: whether the round follows from it is not checked here");
  if (!game) faults.push("the record names no game");
  else if (!parameters.has(game)) unchecked.push(`the game ${quoted(game)} is unsupported: only plinko and mines are checked here`);
  if ((isSaid(record.signer) || isSaid(record.signature)) && !await isSignedRecord(record)) faults.push("the signature is not the signer's for this record");
  const stream = await streamOf(record, faults);
  const size = parameterOf(record, faults);
  if (!stream || !size) return verdict();
  const drawn = await (game === "plinko" ? drawPath : drawMines)(stream, size);
  if (record.cursor !== stream.digests.length - 1) faults.push(`the cursor is ${quoted(record.cursor)}, but the seeds give ${stream.digests.length - 1}`);
  faults.push(...differences("result", record.result, game === "plinko" ? { path: drawn, bucket: sum(drawn) } : drawn));
  return verdict(drawn);
}
async function streamOf({ serverSeed, clientSeed, nonce, commitment }, faults) {
  if (!isSaid(serverSeed)) {
    faults.push("the server seed is not yet revealed: verify again once the operator has rotated it");
    return void 0;
  }
  const promised = await sha256(textOf(serverSeed));
  if (textOf(commitment).toLowerCase() !== promised) faults.push(`the commitment is not the SHA-256 of the server seed, which is ${promised}`);
  const before = faults.length;
  if (!matching(/^[0-9a-f]{64}$/)(serverSeed)) faults.push("serverSeed must be 64 lowercase hex characters");
  if (!matching(/^[^:]{1,64}$/)(clientSeed)) faults.push("clientSeed must be 1 to 64 characters (UTF-16 units), with no colon");
  if (!Number.isSafeInteger(nonce) || Number(nonce) < 0) faults.push(`nonce must be a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
  return faults.length > before ? void 0 : new Stream(textOf(serverSeed), `${clientSeed}:${nonce}`);
}
function parameterOf({ game, params }, faults) {
  const parameter = parameters.get(textOf(game));
  if (!parameter) return 0;
  const { name, low, high, usual } = parameter;
  const given = params ?? {};
  if (!isObject(given) || Object.keys(without(given, name)).length) {
    faults.push(`params is ${quoted(params)}, but ${game} takes only ${name}`);
    return 0;
  }
  const value = given[name] ?? usual;
  if (Number.isInteger(value) && Number(value) >= low && Number(value) <= high) return Number(value);
  faults.push(`${name} must be a whole number from ${low} to ${high}, not ${quoted(value)}`);
  return 0;
}
function differences(path, claimed, computed) {
  if (Array.isArray(claimed) && Array.isArray(computed) && claimed.length === computed.length) {
    return computed.flatMap((item, i) => differences(`${path}[${i}]`, claimed[i], item));
  }
  if (isObject(claimed) && isObject(computed)) {
    const extra = Object.keys(without(claimed, ...Object.keys(computed))).length ? [`${path} has fields that the game does not give`] : [];
    return [...Object.keys(computed).flatMap((name) => differences(`${path}.${name}`, claimed[name], computed[name])), ...extra];
  }
  return claimed === computed ? [] : [`${path} is ${quoted(claimed)}, but the seeds give ${quoted(computed)}`];
}
async function isSignedRecord(record) {
  if (!matching(/^[0-9a-f]{64}$/i)(record.signer) || !matching(/^[0-9a-f]{128}$/i)(record.signature)) return false;
  const key = await publicKey(textOf(record.signer)).catch(() => void 0);
  return key !== void 0 && isSigned(key, textOf(record.signature), canonical(without(record, "signer", "signature")));
}

// verifier/check.js
var maxCopies = 16;
async function check(files) {
  const unreadable = (reason) => ({ status: "unreadable", problem: { reason }, notes: [] });
  if (files.length > maxCopies) return unreadable(`at most ${maxCopies} files can be read together`);
  const contents = [];
  for (const file of files) {
    try {
      contents.push({ ...await readFile(file), name: file.name });
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      return unreadable(`${file.name}: ${error.message}`);
    }
  }
  const places = contents.flatMap(({ lines, name }) => lines.map((line) => ({ ...line, file: name })));
  const notes = contents.flatMap(({ notes: notes2, name }) => notes2.map((note) => `${name}: ${note}`));
  const noChains = contents.filter(({ lines }) => !lines.some(({ text }) => text.includes('"sig"') || parseObject(text)?.type === "match"));
  if (!noChains.length) {
    const verdict = await audit(places.map(({ text }, i) => ({ text, number: i + 1 })));
    return { ...verdict, notes, place: places[(verdict.problem?.line ?? 0) - 1] };
  }
  const noRecords = noChains.find(({ lines }) => !lines.some(({ text }) => /"(spec|serverSeed|clientSeed)"/.test(text)));
  if (noRecords) return unreadable(`${noRecords.name}: it holds no entry of a match, and no GFS record`);
  if (noChains.length < contents.length) return unreadable("a match and GFS records cannot be read together: give one, and then the other");
  const rounds2 = [];
  for (const place of places) rounds2.push({ ...place, ...await verifyRecord(place.text) });
  const found = [...rounds2.map(({ status }) => status), ...contents.filter(({ cutOff }) => cutOff).map(() => "unreadable")];
  const worst = (
    /** @type {const} */
    ["failed", "unreadable", "unsupported"].find((status) => found.includes(status))
  );
  return { status: worst ?? "verified", notes, rounds: rounds2 };
}

// report/phrases.js
var capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
var titleOf = (name) => capital(name.replaceAll("-", " "));
var counted = (n, noun) => `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
var momentOf = (s) => s.phase === "play" ? `round ${played(s, s.turn) + 1} (step ${s.step})` : `step ${s.step}`;
var nameOf = (s, seat) => named(s.opening.players[seat].name, seat);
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
  h("h1", {}, h(`span.mark.${tone}`, { "aria-hidden": true }, { good: "✓", bad: "✕", faint: "!" }[tone]), h("span", {}, heading)),
  ...children
);

// report/caveats.js
var dropWords = (s) => [...names(s, s.seated), " went on without ", ...names(s, s.closers[0].seats)];
var isUnwitnessed = (s) => new Set(s.seated.map((seat) => machineOf(s, seat))).size === 1;
var keeperWords = (s, seat) => machineOf(s, seat) === seat ? [] : [nameOf(s, machineOf(s, seat)), "’s machine holds ", nameOf(s, seat), "’s key."];
function caveats(end) {
  const chain = chainTo(end);
  const alone = chain.filter((s) => s.rolled && isUnwitnessed(s)).length;
  return [
    ...chain.flatMap((s) => s.before && s.closers[0].type === "drop" ? [[`In ${momentOf(s.before)}, `, ...dropWords(s), ". A file cannot show whether they were really absent."]] : []),
    ...alone ? [[`One machine made ${counted(alone, "roll")} by itself, and could have chosen the results.`]] : []
  ];
}

// report/cards.js
async function keyWords(key) {
  const list = byId("words").textContent.split(" ");
  const bits = BigInt(`0x${(await H("key words", key)).slice(0, 15)}`);
  return upTo(6).map((i) => list[Number((bits >> BigInt(50 - 10 * i)) % 1024n)]).join(" ");
}
async function playersView(s) {
  const { players, meta } = s.opening;
  const words = await Promise.all(players.map(({ key }) => keyWords(key)));
  return section(
    "Is it really them?",
    h("p", {}, "Anyone can type a name. Only a key can sign. Ask each player who has the game installed to read you the words that “yahtzee id” shows them."),
    h("dl", {}, players.flatMap((_, seat) => [
      h("dt", {}, nameOf(s, seat), meta[`bot.${seat}`] && h("span.faint", {}, " marked as a computer")),
      h("dd", {}, h("code", {}, words[seat]), aside(keeperWords(s, seat)))
    ]))
  );
}
function cardsView(s, show2) {
  const bonusRow = (title, points) => [title, ...s.cards.map((card) => points(card) || "–")];
  const rows = s.game.boxes.flatMap((box) => [
    [titleOf(box), ...s.cards.map(({ points }, seat) => box in points ? h("button", { type: "button", click: () => show2(seat, box) }, points[box]) : "–")],
    ...box === upperBoxes.at(-1) ? [bonusRow("Bonus", (card) => card.upperBonus)] : []
  ]);
  if (s.cards.some((card) => card.jokerBonus)) rows.push(bonusRow(`${titleOf(s.opening.game)} bonus`, (card) => card.jokerBonus));
  const head = everyone(s).map((seat) => nameOf(s, seat));
  return section(
    s.phase === "sealed" ? "The cards" : `The cards, up to step ${s.step - 1}`,
    h(`div.cards.${head.length > 3 ? "crowded" : ""}`, {}, table(["", ...head], [...rows, ["Total", ...totals(s)]])),
    h("div.on-screen", {}, aside("Pick a score to see how it came about."))
  );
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
      everyone(s).map((seat) => h("span.key", {}, h("svg", { viewBox: "0 0 30 6", "aria-hidden": true }, h(`polyline.course.p${seat}`, { points: "1,3 29,3" })), nameOf(s, seat))),
      caption && h("p.faint", {}, caption)
    )
  );
}
function totalsView(end) {
  const chain = chainTo(end).filter((s) => s.cards !== s.before?.cards);
  const series = everyone(end).map((seat) => chain.map((s) => [played(s, seat), totals(s)[seat]]));
  return chain.length > 2 && h("section.panel", {}, chartView(end, { title: "The totals, round by round", series }));
}
var analysisView = (s, { players, legend, charts }) => section(
  "Luck and skill",
  h("p.note", {}, "Worked out when this page was exported. Your browser has not checked this part."),
  table(["", "Total", "= Par", "+ Luck", "+ Skill"], players.map(({ par, luck, skill }, seat) => [nameOf(s, seat), totals(s)[seat], par, luck, skill])),
  aside(legend),
  players.map(({ remark }, seat) => h("p", {}, nameOf(s, seat), `: ${remark}`)),
  h("div.columns", {}, charts.map((chart) => chartView(s, chart)))
);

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
    { viewBox: `0 -2 ${width} ${floor + 24}`, role: "img", "aria-label": `Buckets: ${fall.payouts.join(", ")}` },
    Array.from({ length: rows }, (_, row) => Array.from({ length: row + 1 }, (_2, peg) => h("circle", { cx: width / 2 + (peg - row / 2) * pegGap, cy: row * pegGap + 6, r: 1.1 }))).flat(),
    fall.payouts.map((points, bucket) => h(
      `g.${bucket === landed ? "landed" : ""}`,
      { transform: `translate(${(bucket + 0.5) * pegGap} ${floor + 11})` },
      h("rect", { x: -4.5, y: -11, width: 9, height: 22, rx: 2 }),
      h("text", { transform: "rotate(-90)" }, points)
    )),
    h("polyline", { points: hasLanded ? path.map(({ x, y }) => `${x},${y}`).join(" ") : "" }),
    h("circle.ball", { r: 3, transform: `translate(${end.x} ${end.y})` })
  );
}
var tileMarks = { hidden: "", safe: "◆", mine: "●", hit: "✕" };

// report/boards.js
var pathView = (path, payouts, seat) => h("div.board", {}, pegs({ path, payouts, seat }, true));
var minefieldView = (hidden, picks = []) => h("div.board", {}, h(
  "div.tiles",
  { role: "img", "aria-label": `Mines at tiles ${hidden.join(", ")}` },
  upTo(25).map((tile) => {
    const shows = hidden.includes(tile) ? picks.includes(tile) ? "hit" : "mine" : picks.includes(tile) ? "safe" : "hidden";
    return h(`span.tile.${shows}`, {}, h("small", {}, tile), tileMarks[shows]);
  })
));

// report/proof.js
var swap = (place, last) => `${String(last - 1).padStart(2, " ")} ↔ ${String(place).padEnd(2, " ")}`;
var readings = {
  roll: { explanation: "The range is cut into six equal parts, one for each face. The dice that were thrown take a number each, from the left.", label: (face) => face + 1, result: (face) => `a ${face + 1}` },
  ball: { explanation: "At each row the ball takes a number: left in the lower half of the range, and right in the upper.", label: (side) => ["left", "right"][side], result: (side) => ["left", "right"][side] },
  stake: { explanation: "The 25 tiles are shuffled, each number choosing two places to swap, and the first ones hide the mines.", label: () => "", result: swap },
  reveal: { explanation: "The players stand in places from 0 on, and are shuffled, each number choosing two places to swap.", label: (place) => place, result: swap }
};
var glimpse = (hex) => h("code", {}, `${hex.slice(0, 8)}…`);
var promisesFor = (s) => s.shares.length && s.before ? promisesFor(s.before) : s.promises;
function proofView(before, roll) {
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
        "Each player’s program picked a secret number, and signed its fingerprint. A fingerprint gives nothing away, and no other number fits it.",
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
        isUnwitnessed(before) ? h("span.bad", {}, "But one machine held them all, so this roll proves nothing to anyone else.") : "Any change to one of them changes the whole mix. So nobody could steer it, as long as a single player kept their secret."
      ),
      h("li", {}, h("b", {}, "The mix gives numbers, "), `each from 0 to 4,294,967,295. ${reading.explanation}`, stream.draws.map((draw) => rangeView(draw, reading)))
    ),
    before.board && dealerWords(before),
    h("details", {}, h("summary", {}, "The exact values, and commands that redo them"), h("pre", {}, exactValues(before, roll)))
  );
}
function dealerWords(s) {
  const [dealer] = following(s);
  return h(
    "p.note",
    {},
    nameOf(s, dealer),
    " dealt, and kept their secret until the board was over, so their machine alone knew the mines. Your browser has checked each of their answers. ",
    machineOf(s, dealer) === machineOf(s, s.turn) && h("span.bad", {}, "That is the player’s own machine, so the player could have known too.")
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
  const [{ opening }, promises] = [before, promisesFor(before)];
  const command = (text, tool, result) => `$ printf '${text.replaceAll("\n", "\\n")}' | ${tool}
${result}`;
  return [
    ...shares.map(({ seat, salt, seed }) => `Seat ${seat}
salt ${salt}
seed ${seed}
${command(T("commit", opening.id, number, seat, salt, seed), "sha256sum", promises[seat].next)}`),
    `The key
${command(T("roll", opening.id, number, ...shares.map(({ seed }) => seed)), "sha256sum", key)}`,
    ...stream.digests.map((digest, cursor) => `Numbers, of eight hex digits each
${command(`${stream.label}:${cursor}`, `openssl dgst -sha256 -hmac ${key}`, digest)}`)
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
  const view = section("Replay", h("div.controls.on-screen", {}, stepper("The turn before", "←", -1), slider, stepper("The next turn", "→", 1)), stage);
  function go(index) {
    if (!turns[index]) return;
    slider.valueAsNumber = index;
    stage.replaceChildren(...turnView(turns[index]), ...index === turns.length - 1 ? [h("p.note", {}, last)] : []);
  }
  go(fromEnd ? turns.length - 1 : Math.min(1, turns.length - 1));
  return {
    view: turns.length > 0 && view,
    show(seat, box) {
      go(turns.findIndex((turn) => turn.some(({ after }) => box in after.cards[seat].points)));
      view.scrollIntoView({ block: "nearest" });
    }
  };
}
function turnView(turn) {
  const [start2, end] = [turn[0].before, turn[turn.length - 1].after];
  const heading = start2.phase === "order" ? ["Who goes first"] : start2.phase === "seal" ? ["The end"] : [`Round ${played(start2, start2.turn) + 1} · `, nameOf(start2, start2.turn)];
  return [
    h("h3", {}, heading),
    ...turn.flatMap(({ before, after }) => [after.rolled && rollView(before, after, after.rolled), stepWords(before, after)]).filter((part) => part instanceof Element),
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
  else if (drawn) result = pathView(drawn, buckets(drawn.length), before.turn);
  return h(`details.roll.p${before.turn}`, {}, h("summary", {}, result, h("span.why.on-screen", {}, "Proof")), proofView(before, roll));
}
function stepWords(before, after) {
  const [entry] = after.closers;
  if (entry.type === "drop") return h("p", {}, dropWords(after), before.shares.length || before.phase === "order" ? `, which voided roll ${before.roll}.` : ".");
  if (after.cards === before.cards) return void 0;
  const gain = totals(after)[before.turn] - totals(before)[before.turn];
  let deed = `got ${gain}`;
  if (entry.type === "score") deed = `scored ${entry.points} in ${titleOf(entry.box)}${gain > entry.points ? `, and a bonus of ${gain - entry.points}` : ""}`;
  else if (before.board) deed = before.board.hit ? "hit a mine" : `cashed out ${gain} after ${counted(before.board.picks.length, "pick")}`;
  return h("p", {}, nameOf(before, before.turn), ` ${deed}.`);
}

// report/rounds.js
var maxRoundsDrawn = 100;
function recordsView({ status, rounds: rounds2, notes }) {
  const those = (status2) => rounds2.filter((round) => round.status === status2);
  const heading = {
    verified: rounds2.length > 1 ? `All ${counted(rounds2.length, "record")} check out` : "This record checks out",
    failed: `${those("failed").length} of ${counted(rounds2.length, "record")} failed`,
    unsupported: `${those("unsupported").length} of ${counted(rounds2.length, "record")} cannot be checked here`,
    unreadable: "The last record is cut off"
  }[status];
  return [
    banner(
      status === "verified" ? "good" : status === "failed" ? "bad" : "faint",
      heading,
      h("p", {}, "A record checks out if its server seed fits the commitment, and the seeds give its result. Whether that commitment was shown before play, and who signed, is for you to know."),
      notes.map((note) => h("p.note", {}, note)),
      rounds2.length > maxRoundsDrawn && aside(`The first ${maxRoundsDrawn} are shown, failures first.`)
    ),
    h("div.columns", {}, [...those("failed"), ...those("unsupported"), ...those("verified")].slice(0, maxRoundsDrawn).map(roundView))
  ];
}
function roundView({ status, reasons, record, drawn, file, number }) {
  const picture = (numbers) => record.game === "plinko" ? pathView(numbers, upTo(numbers.length + 1), 0) : minefieldView(numbers);
  const { path: claimed } = record.game === "plinko" ? Object(record.result) : { path: record.result };
  const differs = drawn && Array.isArray(claimed) && String(claimed) !== String(drawn);
  const isDrawable = differs && claimed.length <= 25 && claimed.every((n) => upTo(record.game === "plinko" ? 2 : 25).includes(n));
  return section(
    `${{ verified: "✓", failed: "✕", unsupported: "…" }[status]} ${capital(status)}`,
    aside(`Line ${number} of ${file}: game ${quoted(record.game)}, nonce ${quoted(record.nonce)}`),
    reasons.map((reason) => h(`p.${status === "failed" ? "bad" : ""}`, {}, reason)),
    drawn && h(
      "div.pair",
      {},
      h("figure", {}, picture(drawn), h("figcaption.small", {}, "What the seeds give")),
      isDrawable && h("figure", {}, picture(claimed), h("figcaption.small.bad", {}, "What the record says"))
    )
  );
}

// report/verdict.js
var verdicts = (
  /** @type {const} */
  {
    finished: ["good", "This match checks out", "Every signature, roll and score is sound, and the result is sealed."],
    unfinished: ["faint", "Sound so far, and not finished", "It is waiting for "],
    cheated: ["bad", "", "Only that player’s key could have signed this, so the file is proof."],
    disputed: ["bad", "This match went two ways", "Both ways follow the rules, and the file cannot say which came first."],
    damaged: ["bad", "This file is damaged", "It was changed or has lost a part. That blames nobody: ask another player for their copy."],
    unsupported: ["faint", "This needs a newer page", "The match may well be sound. A newer version of yahtzee may read it."],
    unreadable: ["faint", "This cannot be read", "A match’s file comes from “yahtzee history export”."]
  }
);
function verdictView(report, shown) {
  const { status, problem, outcome, end, owing, open, place, notes, signatures } = report;
  if (problem?.reason.endsWith(anotherMatch)) {
    return banner("faint", "These are different matches", h("p", {}, "Only copies of one match can be read together. Give them one at a time."));
  }
  const rolls = shown ? chainTo(shown).filter((s) => s.rolled).length : 0;
  const [tone, heading] = headingOf(report);
  return banner(
    tone,
    heading,
    outcome && h("p.outcome", {}, outcome.kind === "sealed" && status !== "finished" && "The sealed result stands: ", outcomeWords(outcome)),
    problem && h("p", {}, status === "unreadable" ? `${problem.reason}.` : problemWords(problem, end)),
    h("p", {}, verdicts[status][2], end && (status === "unfinished" ? [...names(end, owing ?? []), "."] : status === "cheated" && [" ", ...keeperWords(end, problem?.seat ?? 0)])),
    place && h("details", {}, h("summary", {}, `See line ${place.number} of ${place.file}`), h("pre", {}, place.text)),
    [...shown ? caveats(shown) : [], ...end && open ? wayWords(end, open, status === "disputed") : [], ...notes].map((note) => h("p.note", {}, note)),
    signatures ? aside(`Your browser has just checked ${counted(signatures, "signature")} and redone ${counted(rolls, "roll")}, offline. Trust this page as far as you trust its sender.`) : null
  );
}
function headingOf({ status, problem, outcome, end }) {
  if (end && problem?.seat !== void 0) {
    const keeper = machineOf(end, problem.seat);
    return ["bad", keeper === problem.seat ? [nameOf(end, keeper), " cheated"] : [nameOf(end, problem.seat), "’s seat cheated"]];
  }
  if (end && status === "finished") {
    if (isUnwitnessed(chainTo(end)[0])) return ["faint", "Sound, but played on one machine"];
    if (outcome?.kind === "forfeit" || outcome?.unwitnessed) return ["faint", "Sound, but one side finished alone"];
  }
  return [verdicts[status][0], verdicts[status][1]];
}
var wayWords = (s, open, withUsual) => [...new Set(open.map((e) => String(e.seats)))].flatMap((way) => {
  const entries = open.filter((e) => String(e.seats) === way);
  const what = entries[0].seats ? ["go on without ", ...names(s, entries[0].seats)] : withUsual && ["play on as usual"];
  return what ? [[`In ${momentOf(s)}, `, ...names(s, [...new Set(signers(entries))]), " signed to ", ...what, "."]] : [];
});
function problemWords({ seat, step, reason }, s) {
  if (!s || seat === void 0) return [`${capital(reason)}.`];
  return [`In ${step === s.step ? momentOf(s) : `step ${step}`}, `, nameOf(s, seat), ` ${reason}.`];
}
function outcomeWords({ kind, winners, cheats, end, unwitnessed }) {
  const alone = unwitnessed > 0 && ` From step ${unwitnessed} on, no roll had a witness.`;
  const verb = end.opening.players.length === 1 ? "finished with" : winners.length > 1 ? "share the win with" : "wins with";
  const win = [...names(end, winners), ` ${verb} ${totals(end)[winners[0]]}`];
  if (kind === "sealed") return [...win, ".", alone];
  const dropped = [...end.opening.players.keys()].filter((seat) => !end.seated.includes(seat));
  if (kind === "forfeit") return [...win, " by forfeit, after going on without ", ...names(end, dropped), ".", alone];
  const out = [...names(end, cheats), cheats.length > 1 ? " are" : " is", " disqualified"];
  if (!winners.length) return [...out, ", and the match has no winner."];
  const first = isDone(end, winners[0]) ? win : [...names(end, winners), " wins as the only one left"];
  return [...first, ", and ", ...out, ".", alone];
}

// report/main.js
var ownChain = byId("chain").textContent;
var ownFile = new File([ownChain], "this page’s match");
var mergeBox = (
  /** @type {HTMLInputElement} */
  byId("merge")
);
var filesShown = [];
function subjectOf({ opening: { game, options, created, id } }) {
  const rules = Object.entries(options).filter(([name]) => name !== "payouts").map(([name, value]) => `${value === "none" ? "no" : value} ${name}`);
  const date = new Date(created);
  return [titleOf(game), ...rules, date.getTime() && date.toLocaleDateString("en-GB", { dateStyle: "long" }), `match ${id.slice(0, 8)}`].filter(Boolean).join(" · ");
}
async function matchView(report, analysis) {
  const { outcome, problem, status } = report;
  const end = outcome?.winners.length ? outcome.end : report.end;
  if (!end) return [verdictView(report)];
  const last = problem && end.phase !== "sealed" ? problemWords(problem, end) : outcome ? outcomeWords(outcome) : ["The match has got no further."];
  const replay = replayOf(end, last, status !== "finished");
  return [
    h("p.faint", {}, subjectOf(end)),
    verdictView(report, end),
    h("div.columns", {}, cardsView(end, replay.show), h("div.stack", {}, replay.view, totalsView(end))),
    analysis?.head === end.head && analysisView(end, analysis),
    await playersView(end)
  ];
}
async function show(files) {
  filesShown = files;
  delete document.documentElement.dataset.verdict;
  byId("progress").textContent = "Checking…";
  const found = await check(files);
  const analysis = files[0] === ownFile ? JSON.parse(byId("analysis").textContent) : null;
  const parts = "rounds" in found ? recordsView(found) : await matchView(found, analysis);
  if (files !== filesShown) return;
  byId("view").replaceChildren(...h("div", {}, parts).childNodes);
  byId("progress").textContent = "";
  byId("own").hidden = !files.includes(ownFile);
  byId("merging").hidden = !("end" in found);
  mergeBox.checked &&= "end" in found;
  document.title = `${byId("view").querySelector("h1 > :last-child")?.textContent} · Crypto Yahtzee`;
  document.documentElement.dataset.verdict = found.status;
}
var showOrSay = (files) => show(files).catch((error) => {
  byId("view").replaceChildren();
  byId("progress").textContent = `Not checked, since this page failed: ${error}. Use “yahtzee audit” instead.`;
});
function take(files, text = "") {
  const given = [...files];
  if (!given.length && text.trim()) given.push(new File([text], "the pasted text"));
  if (!given.length) return;
  scrollTo(0, 0);
  showOrSay([...mergeBox.checked ? filesShown : [], ...given]);
}
function takeFrom(data) {
  const text = data?.getData("text") ?? "";
  const isMeant = Boolean(data?.files.length) || text.includes("{");
  if (isMeant) take(data?.files ?? [], text);
  return isMeant;
}
function takeFiles() {
  const chooser = (
    /** @type {HTMLInputElement} */
    byId("chooser")
  );
  const pasted = (
    /** @type {HTMLTextAreaElement} */
    byId("pasted")
  );
  chooser.addEventListener("change", () => {
    take(chooser.files ?? []);
    chooser.value = "";
  });
  byId("check").addEventListener("click", () => take([], pasted.value));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    takeFrom(event.dataTransfer);
  });
  document.addEventListener("paste", (event) => {
    if (takeFrom(event.clipboardData)) event.preventDefault();
  });
  byId("others").hidden = false;
}
async function start() {
  byId("logo").replaceChildren(logo());
  try {
    await publicKey(`58${"66".repeat(31)}`);
  } catch {
    byId("progress").textContent = "This browser offers no Ed25519 signatures here. Save the page and open the file in an up-to-date browser, or use “yahtzee audit”.";
    return;
  }
  listen("click", "input");
  takeFiles();
  if (ownChain) await showOrSay([ownFile]);
  else if (byId("view").dataset.claim) document.documentElement.dataset.verdict = "unreadable";
}
Object.assign(globalThis, { verifier: { check } });
start();
