package meta

import (
	"crypto/ed25519"
	"crypto/sha256"
	"testing"
	"time"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

func keyFrom(name string) ed25519.PrivateKey {
	seed := sha256.Sum256([]byte(name))
	return ed25519.NewKeyFromSeed(seed[:])
}

func TestALoanNeedsTheBorrowersOwnSignature(t *testing.T) {
	host, guest, phone := chain.KeyOf(keyFrom("host")), chain.KeyOf(keyFrom("guest")), chain.KeyOf(keyFrom("phone"))
	sound := Lend("Ada", host, keyFrom("phone"))
	for what, c := range map[string]struct {
		loan Loan
		want chain.Key
	}{
		"a phone's":              {sound, phone},
		"in a stranger's name":   {Loan{"Ada", chain.KeyOf(keyFrom("stranger")), sound.Consent}, host},
		"from another machine":   {Lend("Ada", guest, keyFrom("phone")), host},
		"to one who has a seat":  {Lend("Ada", host, keyFrom("guest")), host},
		"from a name with codes": {Lend("\x1b[2J", host, keyFrom("phone")), host},
	} {
		terms := chain.Terms{Players: []chain.Player{{Name: "Mum", Key: host}, {Name: "Bob", Key: guest}}, Meta: map[string]string{}}
		c.loan.AddTo(terms.Meta)
		if got := People(terms)[0].Key; got != c.want || (Owner(terms, 0).Name == "Ada") != (c.want == phone) {
			t.Errorf("with a loan that is %s, the first seat is %v's, at %s's machine", what, got, Owner(terms, 0).Name)
		}
	}
}

func TestAClockOutsideItsLimitsIsNone(t *testing.T) {
	for text, want := range map[string]time.Duration{"60": time.Minute, "1": 0, "-60": 0, "601": 0, "soon": 0, "": 0} {
		if got := Of(chain.Terms{Meta: map[string]string{"clock": text}}).Clock; got != want {
			t.Errorf("%q gives %v", text, got)
		}
	}
}
