// Package chain defines the bytes of a match: its entries, their canonical
// form, their signatures and hashes, and the lines of a chain file.
//
// All that is hashed or signed is text, so that it can be redone with jq,
// sha256sum and openssl. T(tag, a, b, …) is "crypto-yahtzee/1 tag" and then
// each argument, joined by newlines; see [Text]. H is the SHA-256 of T. An
// entry's body is its RFC 8785 canonical JSON without "sig".
//
//	match ID     H("match", body), signed as T("match", body)
//	entry ID     H("entry", match, body), signed as T("entry", match, body)
//	head         H("step", id, id, …) of the entries that closed a step
//	commitment   H("commit", match, roll, seat, salt, seed)
//	key of roll  H("roll", match, roll, seed, seed, …)
//
// The package knows what is well formed and who signed it. Whether an entry
// was allowed is for package protocol to say.
package chain
