package store

import (
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/crypto-yahtzee/yahtzee/internal/safe"
)

const (
	healthFile = "standby.health.json"
	logFile    = "standby.log"
	// maxLogBytes is how large the log grows before it takes the place of the one before.
	maxLogBytes = 1 << 20
)

// Trouble is something that keeps a standby from its work.
type Trouble struct {
	File    string `json:"file,omitempty"` // of the match, or empty if it is all of them
	Problem string `json:"problem"`
}

// health is on disk for as long as a standby runs, and stays if that is cut short.
type health struct {
	// Place tells that from a copy of the folder which was taken while it ran.
	Place    string    `json:"place"`
	Troubles []Trouble `json:"troubles"`
}

func (p *Profile) place() string {
	host, _ := os.Hostname() // without it, the path has to do
	return host + ":" + p.dir
}

// Report says what is wrong at the moment, if anything. A lock says that something is,
// since the commonest cause is that nothing can be written.
func (post *Post) Report(troubles []Trouble) {
	p := post.profile
	if post.IsOrphaned() {
		return
	}
	if writeDocument(p.path(healthFile), health{p.place(), troubles}) != nil {
		p.ForgetStandby()
	}
	switch {
	case len(troubles) > 0 && post.troubled == nil:
		post.troubled, _, _ = p.take(troubledLock) // its file was made with the post, and there is no other way to say it
	case len(troubles) == 0:
		post.calm()
	}
}

func (post *Post) calm() {
	if post.troubled != nil {
		_ = post.troubled.Close() // the process's end releases it at the latest
		post.troubled = nil
	}
}

// ForgetStandby clears what a standby has reported, and any word that it was cut short.
func (p *Profile) ForgetStandby() { _ = os.Remove(p.path(healthFile)) } // usually there is none

// StandbyTroubles says what is wrong with the profile's standby, if it has or had one.
func (p *Profile) StandbyTroubles() []Trouble {
	reported, err := readDocument[health](p.path(healthFile))
	running := p.isHeld(standbyLock)
	switch {
	case !running && err == nil && reported.Place == p.place():
		return []Trouble{{Problem: "It has ended without being asked to. Start it again with `yahtzee standby`."}}
	case !running || !p.isHeld(troubledLock):
		return nil
	case err != nil:
		return []Trouble{{
			Problem: fmt.Sprintf("It cannot write to %s. Free some disk space or mend the folder.", safe.Line(string(p.Home))),
		}}
	}
	for i, t := range reported.Troubles {
		reported.Troubles[i].Problem = safe.Line(t.Problem)
	}
	return reported.Troubles
}

// StandbyLogPath is where a standby keeps what it has said.
func (p *Profile) StandbyLogPath() string { return p.path(logFile) }

// OpenStandbyLog opens that for appending.
func (p *Profile) OpenStandbyLog() (*os.File, error) {
	path := p.StandbyLogPath()
	if info, err := os.Stat(path); err == nil && info.Size() > maxLogBytes {
		_ = os.Rename(path, path+".old") // failing that, it grows on
	}
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

// Log adds lines to the log, or keeps the latest of them until it can.
func (post *Post) Log(now time.Time, lines ...string) {
	const mostUnlogged = 100
	for _, line := range lines {
		post.unlogged = append(post.unlogged[max(len(post.unlogged)+1-mostUnlogged, 0):],
			now.Format(time.DateTime)+" "+line+"\n")
	}
	if post.IsOrphaned() {
		return
	}
	file, err := post.profile.OpenStandbyLog()
	if err != nil {
		return
	}
	defer file.Close()
	if _, err := file.WriteString(strings.Join(post.unlogged, "")); err == nil {
		post.unlogged = nil
	}
}
