package invitation

import (
	"crypto/ed25519"
	"testing"

	"github.com/crypto-yahtzee/yahtzee/chain"
	"github.com/crypto-yahtzee/yahtzee/internal/invite"
)

func keyOf(name string) ed25519.PrivateKey {
	return ed25519.NewKeyFromSeed(append(make([]byte, ed25519.SeedSize-len(name)), name...))
}

func TestAPlayerAcceptsOnlyTheMatchThatTheySatDownTo(t *testing.T) {
	witness, secret := chain.KeyOf(keyOf("witness")), invite.Secret{1}
	party := func(name string, secret invite.Secret) Party {
		key := chain.KeyOf(keyOf(name))
		return Party{
			Seats: []Seat{{Player: chain.Player{Name: name, Key: key, Nonce: chain.Nonce{7}}}},
			Proof: secret.Proof(invite.Guest, witness, key),
		}
	}
	type lie struct {
		table  func(*Ticket, *Invitation)
		terms  func(*chain.Terms)
		signer string
	}
	for name, l := range map[string]lie{
		"":                  {},
		"a stranger":        {table: func(_ *Ticket, in *Invitation) { in.Parties[1] = party("Eve", invite.Secret{}) }},
		"another nonce":     {table: func(_ *Ticket, in *Invitation) { in.Parties[0].Seats[0].Nonce[0]++ }},
		"a spent nonce":     {table: func(t *Ticket, _ *Invitation) { t.Match = chain.Hash{1} }},
		"hints":             {table: func(_ *Ticket, in *Invitation) { in.Terms.Hints = true }},
		"too few":           {table: func(_ *Ticket, in *Invitation) { in.Parties = in.Parties[:1] }},
		"another address":   {table: func(_ *Ticket, in *Invitation) { in.Address = For(in.Machines()) }},
		"another game":      {terms: func(terms *chain.Terms) { terms.Game = "kniffel" }},
		"one machine":       {terms: func(terms *chain.Terms) { terms.Meta["at.1"] = "0" }},
		"an unlisted third": {terms: func(terms *chain.Terms) { terms.Players = append(terms.Players, party("Eve", secret).Seats[0].Player) }},
		"another witness":   {terms: func(terms *chain.Terms) { terms.Witness.Key = chain.KeyOf(keyOf("Eve")) }, signer: "Eve"},
		"no witness":        {terms: func(terms *chain.Terms) { terms.Witness = nil }, signer: "Ada"},
	} {
		ticket := Ticket{
			Witness: invite.Invite{Host: witness}, Address: Address{Point: secret.MeetingPoint()}, Secret: chain.Hash(secret),
			Terms: Terms{Game: "yatzy", Options: "{}", Seats: 2}, Party: party("Ada", secret),
		}
		in := Invitation{Address: ticket.Address, Terms: ticket.Terms, Parties: []Party{party("Ada", secret), party("Bob", secret)}}
		if l.table != nil {
			l.table(&ticket, &in)
		}
		terms := in.Roster(Claims{Group: chain.Hash{2}, Season: 3})
		terms.Witness = &chain.Player{Name: "Ada", Key: witness}
		if l.terms != nil {
			l.terms(&terms)
		}
		if l.signer == "" {
			l.signer = "witness"
		}
		var err error
		if in.Opening, err = chain.Open(terms, keyOf(l.signer)); err != nil {
			t.Fatal(name, err)
		}
		if err := ticket.Confirm(in); (err == nil) != (name == "") {
			t.Errorf("%q: %v", name, err)
		}
	}
}
