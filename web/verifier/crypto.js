// Hashes and signatures, all by the browser's own WebCrypto. Bytes travel as hex.

import { pauseNowAndThen } from './pause.js';

const encoder = new TextEncoder();
/** @param {string} text */
export const utf8 = (text) => encoder.encode(text);

/** @param {ArrayBuffer} bytes */
const toHex = (bytes) => Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, '0')).join('');

/** @param {string} hex */
const fromHex = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {string} text */
export async function sha256(text) {
  await pauseNowAndThen();
  return toHex(await crypto.subtle.digest('SHA-256', utf8(text)));
}

/** @type {(tag: string, ...args: (string | number)[]) => string} */
export const T = (tag, ...args) => [`crypto-yahtzee/1 ${tag}`, ...args].join('\n');

/** @type {(tag: string, ...args: (string | number)[]) => Promise<string>} */
export const H = (tag, ...args) => sha256(T(tag, ...args));

/** @type {(secret: string, text: string) => Promise<string>} */
export async function hmac(secret, text) {
  const key = await crypto.subtle.importKey('raw', utf8(secret), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  return toHex(await crypto.subtle.sign('HMAC', key, utf8(text)));
}

/** @param {string} key */
export const publicKey = (key) => crypto.subtle.importKey('raw', fromHex(key), 'Ed25519', false, ['verify']);

/** @param {string} hex */
const littleEndian = (hex) => fromHex(hex).reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n);

const groupOrder = 2n ** 252n + 27742317777372353535851937790883648493n;

/** @type {(key: CryptoKey, signature: string, text: string) => Promise<boolean>} WebKit would take an S beyond the order. */
export const isSigned = async (key, signature, text) =>
  littleEndian(signature.slice(64)) < groupOrder && crypto.subtle.verify('Ed25519', key, fromHex(signature), utf8(text));

// The curve of Ed25519 is −x² + y² = 1 + d·x²·y², modulo p.
const p = 2n ** 255n - 19n;
const d = 37095705934669439343138083508754565189542113879843219016388785533085940283555n;

/** @type {(base: bigint, exponent: bigint) => bigint} */
const power = (base, exponent) => (exponent ? (power((base * base) % p, exponent / 2n) * (exponent % 2n ? base : 1n)) % p : 1n);

/**
 * Whether a key is a point of the curve, has one spelling, and is not of small order, for
 * which anyone could sign. Browsers need not check any of that.
 * @param {string} key
 */
export function isSoundKey(key) {
  const y = littleEndian(key) % 2n ** 255n;
  const onCurve = power((y * y - 1n) * (d * y * y + 1n), (p - 1n) / 2n) === 1n;
  const smallOrder = (y * (y * y - 1n) * (d * y ** 4n + 2n * y * y - 1n)) % p === 0n;
  return y < p && onCurve && !smallOrder;
}
