package server

import (
	"cmp"
	"slices"
	"sync"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/group"
	"github.com/crypto-yahtzee/yahtzee/internal/invitation"
	"github.com/crypto-yahtzee/yahtzee/internal/members"
	"github.com/crypto-yahtzee/yahtzee/internal/peernet"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// maxGroups is how many groups a server is present in, the latest first. Sitting down links any other.
const maxGroups = 8

// presence is the part of a server that keeps the player linked to their groups, and to the tables that they wait at.
type presence struct {
	groups  group.List
	links   []*members.Links
	tickets invitation.Tickets

	sittersMu sync.Mutex
	sitters   sitters
}

// findGroups does not report a list that cannot be read, since every screen that shows groups does.
func (s *Server) findGroups() {
	all, _ := s.Folder().Groups()
	all = slices.DeleteFunc(all, func(g group.Group) bool { return !g.IsShared() && !g.OwesGoodbye() })
	s.groups = all[:min(len(all), maxGroups)]
}

// groupPlaces leave out the public network, on which nothing idles.
func (s *Server) groupPlaces() (places []peernet.Place) {
	for _, g := range s.groups {
		places = append(places, peernet.Place{Reach: g.Way.Reach.Private(), Port: g.Way.Port})
	}
	return places
}

func (s *Server) linkGroups() {
	for _, g := range s.groups {
		s.links = append(s.links, members.Open(members.Config{
			Group:   g.ID,
			Folder:  s.Folder(),
			Node:    s.node,
			Reach:   g.Way.Reach.Private(),
			Changed: func() {},
		}))
	}
}

// Attend tells the groups whether the player is at the home screen, and gives who is on in each.
func (s *Server) Attend(atHome func() bool) store.Sightings {
	status := group.Status{Doing: group.StandingBy}
	if len(s.links) > 0 && atHome() {
		status.Doing = group.AtHome
	}
	seen := store.Sightings{}
	for _, l := range s.links {
		l.Report(status, chain.Hash{})
		v := l.View()
		if around := s.withSitters(v.ID, v.Around); len(around) > 0 {
			seen[v.ID] = store.Sighting{Around: around, Results: v.Results}
		}
	}
	return seen
}

// GroupTrouble is the latest in keeping up with any group, if there was some.
func (s *Server) GroupTrouble() (err error) {
	for _, l := range s.links {
		err = cmp.Or(err, l.View().Warning)
	}
	return err
}
