// Package standby keeps a profile's unfinished matches going with no screen. It
// gives way to the game whenever that wants the profile, and carries on afterwards.
package standby

import (
	"context"
	"fmt"
	"log/slog"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/machine"
	"github.com/crypto-yahtzee/yahtzee/internal/present"
	"github.com/crypto-yahtzee/yahtzee/internal/server"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// poll is how soon a standby notices that it is wanted, or that the game has ended.
const poll = 333 * time.Millisecond

// Config is all that a standby is given.
type Config struct {
	machine.Machine
	// Show is told everything, one thing at a time.
	Show func(present.Event)
	// Alerts tell a person who is not looking of their turn, or of a match's end.
	Alerts []Alert
}

type standby struct {
	Config
	post   *store.Post
	alerts *alerter
	home   Home // nil for a standby with no screen
	// told is what the player was last called for in each match, so that
	// getting the profile back calls nobody twice.
	told         map[chain.Hash]call
	groupTrouble string // that was last said

	mu       sync.Mutex // for these, the log and Show
	troubles []store.Trouble
}

type call struct {
	kind server.Kind
	step int
}

// Run stands by until ctx ends, it is dismissed, or its folder is gone.
func Run(ctx context.Context, config Config) error {
	post, err := config.Profile.TakePost(config.Network)
	if err != nil {
		return err
	}
	defer post.Leave()
	s := newStandby(ctx, config, post)
	defer s.alerts.stop()
	s.keep(ctx)
	if post.IsOrphaned() {
		return fmt.Errorf("%s's data folder has been removed or replaced, so the standby has ended: start it again",
			config.Profile.Name)
	}
	post.Log(time.Now(), "Stopped.")
	return nil
}

func newStandby(ctx context.Context, config Config, post *store.Post) *standby {
	s := &standby{Config: config, post: post, told: map[chain.Hash]call{}}
	s.alerts = startAlerts(ctx, config.Alerts, s.warn)
	return s
}

// keep has the profile whenever it can, for as long as the post lasts.
func (s *standby) keep(ctx context.Context) {
	post := s.post
	goesOn := func() bool { return ctx.Err() == nil && !post.Dismissed() && !post.IsOrphaned() }
	for lent, retry := false, server.FirstRetry; goesOn(); {
		claimed, err := post.Claim()
		if claimed {
			lent = false
			err = s.serve(ctx, goesOn)
		}
		pause := poll
		switch {
		case err != nil:
			s.fail(err)
			pause = retry
			retry = min(2*retry, server.LastRetry)
		case !lent && goesOn() && (!claimed && !s.Profile.IsServed() || post.Wanted()):
			lent = true
			retry = server.FirstRetry
			s.say(present.Event{Kind: present.Paused},
				"The game has taken over, and serves the matches while you are at a table.")
		}
		until := time.Now().Add(pause)
		await(ctx, func() bool { return !goesOn() || !time.Now().Before(until) })
	}
}

// serve has the profile until a game wants it.
func (s *standby) serve(ctx context.Context, goesOn func() bool) error {
	defer s.post.Yield()
	ready := make(chan struct{})
	report := func(n server.News) {
		<-ready
		s.hear(n)
	}
	s.post.ReportSightings(nil) // of a process that was killed
	serving, err := server.Serve(server.Config{Machine: s.Machine, Report: report, WithGroups: true, AtHome: s.home != nil})
	if err != nil {
		return err
	}
	defer s.forgetTroubles()
	defer serving.Close()
	s.forgetTroubles()
	s.say(present.Event{Kind: present.Active}, "Standing by for "+s.Profile.Current().Name+".")
	close(ready)
	defer s.post.ReportSightings(nil)
	seen := store.Sightings{}
	await(ctx, func() bool {
		if now := serving.Attend(s.post.Attended); !reflect.DeepEqual(now, seen) {
			seen = now
			s.reportSightings(seen)
		}
		// Friends would wait for a standby that looks healthy.
		if obstacle := serving.Obstacle(); s.setTrouble("", obstacle) && obstacle != "" {
			s.say(present.Event{Kind: present.Warning}, obstacle)
		}
		if err := serving.GroupTrouble(); err != nil {
			s.warnOfGroup(err)
		}
		return s.post.Wanted() || serving.Outdated() || !goesOn()
	})
	return nil
}

func (s *standby) reportSightings(seen store.Sightings) {
	s.post.ReportSightings(seen)
	if s.home != nil {
		s.home.LookAgain()
	}
}

func (s *standby) report(troubles []store.Trouble) {
	if s.home != nil {
		s.home.ShowTroubles(troubles)
	} else {
		s.post.Report(troubles)
	}
}

// warnOfGroup says each trouble once.
func (s *standby) warnOfGroup(err error) {
	if problem := present.Problem(err); problem != s.groupTrouble {
		s.groupTrouble = problem
		s.say(present.Event{Kind: present.Warning}, problem)
	}
}

func await(ctx context.Context, done func() bool) {
	ticker := time.Tick(poll)
	for {
		select {
		case <-ticker:
			if done() {
				return
			}
		case <-ctx.Done():
			return
		}
	}
}

func (s *standby) hear(n server.News) {
	event := present.News(n)
	if n.Kind == server.Troubled || n.Kind == server.Serving {
		s.setTrouble(n.File, event.Text)
		s.say(event)
		return
	}
	now := call{n.Kind, n.View.State.Step}
	if s.told[event.Match] != now {
		s.told[event.Match] = now
		s.alerts.send(n)
		s.say(event)
	}
}

// fail says once what keeps the standby from serving any match.
func (s *standby) fail(err error) {
	problem := present.Problem(err)
	if s.setTrouble("", problem) {
		s.say(present.Event{Kind: present.Warning}, "No match is served. "+problem+" Trying again.")
	}
}

// warn is for an alert that has failed.
func (s *standby) warn(err error) {
	s.say(present.Event{Kind: present.Warning}, present.Problem(err))
}

// setTrouble notes the problem of a match, or that it has none, and reports whether that is news.
func (s *standby) setTrouble(file, problem string) (changed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	troubles := slices.DeleteFunc(slices.Clone(s.troubles), func(t store.Trouble) bool { return t.File == file })
	if problem != "" {
		troubles = append(troubles, store.Trouble{File: file, Problem: problem})
	}
	changed = !slices.Equal(troubles, s.troubles)
	if changed {
		s.troubles = troubles
		s.report(troubles)
	}
	return changed
}

func (s *standby) forgetTroubles() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.troubles) > 0 {
		s.troubles = nil
		s.report(nil)
	}
}

// say shows an event with any further lines, and keeps them in the log.
func (s *standby) say(e present.Event, lines ...string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	e.Lines = append(e.Lines, lines...)
	if e.Kind == present.Warning {
		slog.Warn(strings.Join(e.Lines, " "))
	}
	if s.home == nil {
		s.post.Log(time.Now(), e.Lines...)
	}
	s.Show(e)
}
