package meta

import (
	"crypto/ed25519"
	"slices"

	"github.com/crypto-yahtzee/yahtzee/chain"
)

// Loan is how a host plays no seat. The first seat must have its machine's key, so it lends
// that seat to a phone. The zero value is no loan.
type Loan struct {
	// Lender is the name of the machine's owner.
	Lender string
	// Borrower is the key that the phone's player has in any other seat.
	Borrower chain.Key
	// Consent keeps a host from putting a result into the record of someone whose key it lacks.
	Consent chain.Signature
}

func consentTo(machine chain.Key) []byte { return chain.Text("loan", machine.String()) }

// Lend gives the first seat of a machine to a borrower.
func Lend(lender string, machine chain.Key, borrower ed25519.PrivateKey) Loan {
	return Loan{lender, chain.KeyOf(borrower), chain.Sign(borrower, consentTo(machine))}
}

// LoanOf takes a loan that does not hold up as absent.
func LoanOf(terms chain.Terms) (loan Loan, found bool) {
	loan.Lender = terms.Meta["lender"]
	isBorrower := func(p chain.Player) bool { return p.Key == loan.Borrower }
	if chain.CheckName(loan.Lender) != nil ||
		loan.Borrower.UnmarshalText([]byte(terms.Meta["borrower"])) != nil ||
		loan.Consent.UnmarshalText([]byte(terms.Meta["consent"])) != nil ||
		loan.Borrower.Check() != nil ||
		slices.ContainsFunc(terms.Players[1:], isBorrower) ||
		!loan.Borrower.Verify(consentTo(terms.Players[0].Key), loan.Consent) {
		return Loan{}, false
	}
	return loan, true
}

// AddTo notes the loan in an encoded meta.
func (l Loan) AddTo(encoded map[string]string) {
	encoded["lender"] = l.Lender
	encoded["borrower"] = l.Borrower.String()
	encoded["consent"] = l.Consent.String()
}

// People are the players by seat, each with the key that their record is kept under.
func People(terms chain.Terms) []chain.Player {
	people := slices.Clone(terms.Players)
	if loan, found := LoanOf(terms); found {
		people[0].Key = loan.Borrower
	}
	return people
}

// Owner is whose machine a seat stands for.
func Owner(terms chain.Terms, seat int) chain.Player {
	owner := terms.Players[seat]
	if seat > 0 {
		return owner
	}
	if loan, found := LoanOf(terms); found {
		owner.Name = loan.Lender
	}
	return owner
}
