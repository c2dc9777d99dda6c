package store

import (
	"cmp"
	"crypto/ed25519"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/disk"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/identity"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/meta"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/table"
)

// Backup is a file that has been checked, and all of its player but the matches.
type Backup struct {
	file    *os.File
	keyFile []byte
	key     ed25519.PrivateKey

	name     string
	named    time.Time
	settings *Settings
	friends  identity.Friends
	phones   []identity.KnownPhone
	groups   group.List
	tickets  invitation.Tickets
}

// Restored says what a backup has brought.
type Restored struct {
	*Profile
	IsDefault bool
	// Namesake is what another player is called now who had the backup's name, if one had.
	Namesake string
	// Of the backup's matches, Added were not here, and Advanced were not as far.
	Added, Advanced, Kept int
	NewFriends            int
}

// OpenBackup reads all of a backup, and changes nothing. Close it after use.
func OpenBackup(path string) (*Backup, error) {
	if info, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("cannot read the backup: %w", err)
	} else if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s %w", path, errNoBackup)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the backup: %w", err)
	}
	b := &Backup{file: file}
	parts := map[string]storedFile{}
	err = readBackup(file, func(name string, part storedFile) error {
		if !strings.HasPrefix(name, matchesDir) {
			parts[name] = part
		}
		return nil
	})
	if err == nil {
		err = b.parse(parts)
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return b, nil
}

// Close lets go of the file.
func (b *Backup) Close() error { return b.file.Close() }

func (b *Backup) parse(parts map[string]storedFile) (err error) {
	b.keyFile = parts[keyFile].content
	b.name = strings.TrimSpace(string(parts[nameFile].content))
	b.named = parts[nameFile].modified
	if b.key, err = parseKey(b.keyFile); err != nil || chain.CheckName(b.name) != nil {
		return fmt.Errorf("%s holds no player's name and key: make a new backup", b.file.Name())
	}
	var friendsErr, phonesErr, groupsErr, ticketsErr, settingsErr error
	if part, found := parts[ticketsFile]; found {
		b.tickets, ticketsErr = parseDocument[invitation.Tickets]("the backup's "+ticketsFile, part.content)
	}
	if part, found := parts[groupsFile]; found {
		b.groups, groupsErr = parseDocument[group.List]("the backup's "+groupsFile, part.content)
	}
	if part, found := parts[friendsFile]; found {
		b.friends, friendsErr = parseDocument[identity.Friends]("the backup's "+friendsFile, part.content)
	}
	if part, found := parts[phonesFile]; found {
		b.phones, phonesErr = parseDocument[[]identity.KnownPhone]("the backup's "+phonesFile, part.content)
	}
	if part, found := parts[settingsFile]; found {
		b.settings, settingsErr = parseDocument[*Settings]("the backup's "+settingsFile, part.content, handEdited)
	}
	return cmp.Or(friendsErr, phonesErr, groupsErr, b.groups.Check(), ticketsErr, b.tickets.Check(), settingsErr)
}

// Restore merges a backup into the data folder. It can be run again if it is cut short.
func (h Home) Restore(b *Backup) (r Restored, err error) {
	_, settingsErr := os.Stat(h.SettingsPath())
	if _, err := h.Settings(); err != nil {
		return r, err
	}
	if err := r.findPlayer(h, b); err != nil {
		return r, err
	}
	locked := r.Profile
	if err := locked.Lock(); err != nil {
		return r, err
	}
	defer locked.Unlock()
	if err := errors.Join(r.mergeFriends(b), r.mergePhones(b), r.mergeGroups(b)); err != nil {
		return r, err
	}
	if err := r.mergeMatches(b); err != nil {
		return r, err
	}
	if err := r.mergeTickets(b); err != nil {
		return r, err
	}
	if err := r.takeLaterName(b); err != nil {
		return r, err
	}
	return r, h.Change(func(s *Settings) {
		name := cmp.Or(s.Name, loginName())
		if b.settings != nil && errors.Is(settingsErr, fs.ErrNotExist) {
			b.settings.Name = s.Name
			*s = *b.settings
		}
		r.IsDefault = h.dirOf(name) == r.dir || isUnused(h.dirOf(name))
		if r.IsDefault {
			s.Name = r.Name
		}
	})
}

// isUnused reports whether a player, if there is one, has done nothing yet.
func isUnused(dir string) bool {
	p := &Profile{dir: dir}
	files, _ := os.ReadDir(p.path(matchesDir)) // there is no folder until there is a match
	friends, err := p.Friends()
	return len(files) == 0 && len(friends) == 0 && err == nil
}

// findPlayer goes by the key, and makes a folder for one that is not here.
func (r *Restored) findPlayer(h Home, b *Backup) error {
	for _, p := range h.Profiles() {
		if p.Private.Equal(b.key) {
			r.Profile = p
			return nil
		}
	}
	p := h.profileAt(h.dirOf(b.name), b.name, b.key)
	r.Profile = p
	_, keyErr := readKey(p.KeyPath())
	free := identity.Distinct(b.name, h.Has)
	switch {
	case !h.Has(b.name):
	case keyErr != nil && (isUnused(p.dir) || p.hasSeats()):
		// The folder is theirs, and has lost its key.
		if err := os.Rename(p.KeyPath(), fmt.Sprintf("%s.%s-%d",
			p.KeyPath(), table.WasDamaged, time.Now().Unix())); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return h.unwritable(err)
		}
	case isUnused(p.dir):
		// Opening the game on a new computer makes such a player.
		r.Namesake = free
		if err := p.writeLabel(free); err != nil {
			return err
		}
		p.dir = h.dirOf(b.name)
	default:
		r.Namesake = b.name
		p.Name = free
		p.dir = h.dirOf(free)
	}
	if err := cmp.Or(p.writeLabel(p.Name), p.dateLabel(b.named)); err != nil {
		return err
	}
	if err := disk.Create(p.KeyPath(), b.keyFile); err != nil {
		return h.unwritable(err)
	}
	return nil
}

// hasSeats reports whether the profile's key has played a match in its folder.
func (p *Profile) hasSeats() bool {
	matches, _ := p.Matches() // then it is not known to have
	return slices.ContainsFunc(matches, func(s Saved) bool {
		opening := s.Record().Opening
		return opening != nil && meta.SeatOf(opening, p.Key()) != 0
	})
}

// takeLaterName follows a renaming on the other computer, unless that name is another's here.
func (r *Restored) takeLaterName(b *Backup) error {
	here, err := readStored(r.path(nameFile))
	if err == nil && !b.named.After(here.modified) {
		return nil
	}
	renamed, err := r.Rename(b.name)
	switch {
	case errors.Is(err, ErrAnotherPlayer):
		return nil
	case err != nil:
		return err
	default:
		r.Profile = renamed
		return r.dateLabel(b.named)
	}
}

// dateLabel says when a name was given, or it would count as later than any in a backup.
func (p *Profile) dateLabel(given time.Time) error {
	return os.Chtimes(p.path(nameFile), time.Time{}, given)
}

func (r *Restored) mergeFriends(b *Backup) error {
	if len(b.friends) == 0 {
		return nil
	}
	return r.ChangeFriends(func(friends *identity.Friends) error {
		before := len(*friends)
		for _, friend := range b.friends {
			friend.Name = safe.Text(friend.Name, chain.MaxNameLength)
			friends.Include(friend)
		}
		r.NewFriends = len(*friends) - before
		return nil
	})
}

// mergeGroups leaves behind where the other computer listened, which this one may not be able to.
func (r *Restored) mergeGroups(b *Backup) error {
	if len(b.groups) == 0 {
		return nil
	}
	for i := range b.groups {
		b.groups[i].Way.Listen = nil
	}
	return r.ChangeGroups(func(all *group.List) error { return all.Include(b.groups) })
}

// mergeTickets leaves out those whose nonces a match here has spent: a ticket must serve only once.
func (r *Restored) mergeTickets(b *Backup) error {
	if len(b.tickets) == 0 {
		return nil
	}
	matches, err := r.Matches()
	if err != nil {
		return err
	}
	spent := map[chain.Nonce]bool{}
	for _, saved := range matches {
		if o := saved.Record().Opening; o != nil {
			for _, p := range o.Players {
				spent[p.Nonce] = true
			}
		}
	}
	return r.ChangeTickets(func(all *invitation.Tickets) (err error) {
		for _, t := range b.tickets {
			if all.Find(t.ID()) == nil {
				err = cmp.Or(err, all.Keep(t))
			}
		}
		*all = slices.DeleteFunc(*all, func(t invitation.Ticket) bool { return spent[t.Party.Seats[0].Nonce] })
		return err
	})
}

// mergePhones puts the backup's first, since the oldest are the first to be forgotten.
func (r *Restored) mergePhones(b *Backup) error {
	here, err := r.Phones()
	missing := slices.DeleteFunc(b.phones, func(phone identity.KnownPhone) bool {
		return slices.ContainsFunc(here, phone.Replaces)
	})
	if err != nil || len(missing) == 0 {
		return err
	}
	all := slices.Concat(missing, here)
	return writeDocument(r.path(phonesFile), all[max(len(all)-maxPhones, 0):])
}
