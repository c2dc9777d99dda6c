package tui

import (
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/atotto/clipboard"

	"github.com/crypto-yahtzee/yahtzee/internal/audit"
	"github.com/crypto-yahtzee/yahtzee/internal/history"
	"github.com/crypto-yahtzee/yahtzee/internal/safe"
	"github.com/crypto-yahtzee/yahtzee/internal/store"
)

// export asks where a saved match should go, and makes it a page if the name says so.
func (a *app) export(saved store.Saved) {
	const maxPathLength = 1000
	name := history.ExportName(saved.ShortID(), store.ChainSuffix)
	a.read("Save as (.html makes a page)", name, maxPathLength, func(path string) error {
		if strings.EqualFold(filepath.Ext(path), history.PageSuffix) {
			a.savePage(saved.Path, path)
			return nil
		}
		content, err := saved.Read()
		if err == nil {
			path, err = history.Export(content, name, path)
		}
		if err == nil {
			a.flash = savedAt(path, "Anyone can check it with `yahtzee audit`.")
		}
		return err
	})
}

// savePage makes the page of a chain file, at a path or in a folder.
func (a *app) savePage(chainFile, path string) {
	a.flash = notice{normal, "Making the page…"}
	a.background(func() later {
		name := history.ExportName(store.Saved{Path: chainFile}.ShortID(), history.PageSuffix)
		page, err := a.MatchPage(a.ctx, audit.File(chainFile, nil), a.Coach)
		if err == nil {
			path, err = history.Export(page, name, path)
		}
		return func() {
			a.flash = savedAt(path, "It checks itself when opened in a browser.")
			a.report(err)
		}
	})
}

func savedAt(path, advice string) notice {
	if whole, err := filepath.Abs(path); err == nil {
		path = whole
	}
	return notice{good, "Saved " + safe.Line(path) + ". " + advice}
}

func (a *app) copyResult(r audit.Report) {
	a.background(func() later {
		text := r.ForChat(a.Coach.Decider(a.ctx, r.Outcome))
		return func() { a.copyText("The result", text) }
	})
}

// copyText asks both the terminal, which is all there is over SSH, and the desktop, since
// some terminals refuse.
func (a *app) copyText(what, text string) {
	a.do(tea.SetClipboard(text))
	a.flash = notice{good, what + " went to the clipboard, if your terminal allows that."}
	a.background(func() later {
		_ = clipboard.WriteAll(text) // without a desktop the terminal has to do
		return func() {}
	})
}
