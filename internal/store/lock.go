package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/gofrs/flock"
)

// A profile's processes agree through file locks alone. The system releases those
// when a process ends, however it does, so nothing is ever left to clean up.
const (
	playingLock   = ".playing"   // whoever signs with the key
	standbyLock   = ".standby"   // a standby, for all its life
	homeLock      = ".home"      // shared by the home screens that are open
	servingLock   = ".serving"   // a standby or a home screen, from before it has playingLock until after
	troubledLock  = ".troubled"  // a standby, while something keeps it from its work
	wantedLock    = ".wanted"    // a game that asks the standby for playingLock
	dismissedLock = ".dismissed" // one who asks the standby to end
)

// handoverLimit is how long a standby may take to do as it is asked.
const handoverLimit = 5 * time.Second

// ErrInUse says that another process is playing as this profile.
var ErrInUse = errors.New("is already playing in another terminal")

// Lock claims the profile for playing, since two processes with one key could
// sign twice. A standby gives way. The claim ends with Unlock or with the process.
func (p *Profile) Lock() error {
	wanted := flock.New(p.path(wantedLock))
	defer wanted.Close()
	for deadline := time.Now().Add(handoverLimit); time.Now().Before(deadline); time.Sleep(lockRetry) {
		// In this order, since a standby lets go of servingLock last.
		serving := p.isHeld(servingLock)
		if err := p.tryLock(); !errors.Is(err, ErrInUse) || !serving && !p.isHeld(servingLock) {
			return err
		}
		if _, err := wanted.TryLock(); err != nil {
			return p.Home.unwritable(err)
		}
	}
	return fmt.Errorf("%s's standby or home screen does not answer: end that process, and try again", p.Name)
}

func (p *Profile) tryLock() error {
	if p.lock != nil {
		return nil
	}
	lock := flock.New(p.path(playingLock))
	locked, err := lock.TryLock()
	switch {
	case err != nil:
		return p.Home.unwritable(err)
	case !locked:
		return fmt.Errorf("%s %w", p.Name, ErrInUse)
	}
	p.lock = lock
	return nil
}

// Unlock gives up the claim, if any.
func (p *Profile) Unlock() {
	if p.lock != nil {
		_ = p.lock.Close() // the process's end releases it at the latest
		p.lock = nil
	}
}

// CheckFree says why another process could not Lock just now, without disturbing a standby.
func (p *Profile) CheckFree() error {
	probe := p.named(p.Name)
	defer probe.Unlock()
	served := p.isHeld(servingLock) // before and after, since it may be let go of meanwhile
	if err := probe.tryLock(); !errors.Is(err, ErrInUse) || !served && !p.isHeld(servingLock) {
		return err
	}
	return nil
}

// isHeld looks at a lock that its holder takes for itself alone. Looking shares it for an instant.
func (p *Profile) isHeld(name string) bool {
	probe := flock.New(p.path(name), flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	return err == nil && !free // one that does not exist is not held
}

// take holds a lock alone, and outwaits those who are only looking at it.
func (p *Profile) take(name string) (*flock.Flock, bool, error) {
	const looking = 200 * time.Millisecond
	ctx, cancel := context.WithTimeout(context.Background(), looking)
	defer cancel()
	lock := flock.New(p.path(name))
	taken, err := lock.TryLockContext(ctx, lockRetry)
	if err != nil && ctx.Err() == nil {
		return nil, false, p.Home.unwritable(err)
	}
	return lock, taken, nil
}
