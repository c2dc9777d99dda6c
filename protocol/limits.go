package protocol

import "time"

const (
	// MaxBatch is the most entries in one message. It exceeds the longest
	// stretch of chain that can pass without an entry from a seated player,
	// so one batch always reaches the step where two chains part.
	MaxBatch = 128

	// bufferShare is how many entries one seat may have waiting in a buffer.
	bufferShare = 64

	// maxReceiptIDs is the most that one step can hold: from each of eight
	// seats, a usual entry and a drop of every subset of the others.
	maxReceiptIDs = 8 * 128

	// maxSpareCombinations is how many ways of combining entries that were signed
	// twice an audit tries in one step, beyond one for each such entry, so that
	// several cheats cannot make it hang.
	maxSpareCombinations = 256

	// A receipt goes out when a match has stood still for firstReceiptDelay,
	// and again at doubling intervals while any seat has not matched it.
	firstReceiptDelay = 100 * time.Millisecond
	maxReceiptDelay   = 2 * time.Second
	minReceiptGap     = 50 * time.Millisecond

	// A peer that keeps reporting the same gap is served at doubling intervals.
	minResendGap = 20 * time.Millisecond
	maxResendGap = time.Second
)
