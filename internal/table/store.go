package table

// Store is where one match is kept.
type Store interface {
	// Read gives the chain file.
	Read() ([]byte, error)
	// Append adds to it, and Sync returns once all of it is durable.
	Append(lines []byte) error
	Sync() error
	// Replace swaps it atomically, and is durable on return. Given a reason, it keeps
	// what was there aside.
	Replace(content []byte, aside Aside) error
	// KeepSpare adds to a second copy of our own entries, which Spare gives, ReplaceSpare
	// swaps and DropSpare removes. A crash may lose what was added last.
	KeepSpare(lines []byte)
	ReplaceSpare(content []byte) error
	Spare() []byte
	DropSpare()
	SaveRecord(Record) error
	// Close lets go of what is open. The store can still be used.
	Close() error
}

// Aside is a reason to keep what a chain file held before it was replaced. It goes
// into the name of that copy.
type Aside string

// The reasons.
const (
	KeepNothing Aside = ""
	WasDamaged  Aside = "damaged"
	ShowedDrop  Aside = "dropped" // it held the drop by which others went on without us
)
