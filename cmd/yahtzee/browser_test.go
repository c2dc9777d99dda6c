package main

import (
	"context"
	"fmt"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// chromium starts one, which must be in the lab: it calls home by itself.
func (l lab) chromium() context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath("chromium"), chromedp.NoSandbox, chromedp.DisableGPU,
		// Each window would spend a second on drawing its own address bar.
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,WebUIOmniboxAimPopup"))
	ctx, stop := chromedp.NewExecAllocator(l.t.Context(), options...)
	ctx, _ = chromedp.NewContext(ctx)
	l.t.Cleanup(stop)
	if err := chromedp.Do(ctx); err != nil {
		l.t.Fatal(err)
	}
	return ctx
}

// tab is a page of a browser of its own, at the size of a small phone.
type tab struct {
	t   *testing.T
	ctx context.Context
}

func (l lab) tab(browser context.Context, url string) tab {
	ctx, _ := chromedp.NewContext(browser, chromedp.WithNewBrowserContext())
	if err := chromedp.Do(ctx); err != nil { // the tab lasts as long as the context of its first use
		l.t.Fatal(err)
	}
	page := tab{l.t, ctx}
	var reading sync.WaitGroup
	listening, stop := context.WithCancel(ctx)
	page.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	messages := chromedp.Console(listening)
	reading.Go(func() {
		for m, err := range messages {
			if err == nil && (m.IsException() || m.Source == "security") {
				l.t.Errorf("on the page: %v", m)
			}
		}
	})
	l.t.Cleanup(func() { stop(); reading.Wait() })
	page.do(chromedp.Navigate(url))
	return page
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.t.Fatalf("%v, on this page:\n%s", err, evaluate[string](p, "document.body.innerText"))
	}
}

func evaluate[T any](p tab, script string) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, 2*patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%.200s: %v", script, err)
	}
	return value
}

// until waits for an expression to be true or not empty, and gives it as text.
func (p tab) until(expression string) string {
	p.t.Helper()
	return evaluate[string](p, fmt.Sprintf(`new Promise((resolve, reject) => {
		const check = () => { const value = %s; if (value) { watcher.disconnect(); resolve(String(value)); } };
		const watcher = new MutationObserver(check);
		watcher.observe(document, {subtree: true, childList: true, attributes: true, characterData: true});
		setTimeout(() => reject(new Error('still not so on: ' + document.body.innerText)), %d);
		check();
	})`, expression, patience.Milliseconds()))
}

func (p tab) see(pattern string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.body.innerText.match(new RegExp(%q))?.[0]", pattern))
}

func (p tab) tap(selector string) {
	p.t.Helper()
	p.do(chromedp.Tap(chromedp.CSS(selector)))
}
