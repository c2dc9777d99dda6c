package main

import (
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// tab is a page of a browser of its own, at the size of a small phone or as near as it goes.
type tab struct{ session }

func (l lab) tab(url string) tab {
	p := tab{l.session()}
	if *browserName == "chromium" {
		l.t.Cleanup(p.checkConsole)
	} else {
		p.call("POST", "/window/rect", map[string]int{"width": 360, "height": 780}, nil)
	}
	p.visit(url)
	return p
}

// checkConsole is for Chromium, whose driver alone keeps a log.
func (p tab) checkConsole() {
	var log []struct {
		Source  string `json:"source"`
		Message string `json:"message"`
	}
	p.call("POST", "/se/log", map[string]string{"type": "browser"}, &log)
	for _, entry := range log {
		if entry.Source != "network" {
			p.t.Errorf("on the page: %s", entry.Message)
		}
	}
}

func (p tab) visit(url string) {
	p.t.Helper()
	p.call("POST", "/url", map[string]string{"url": url}, nil)
}

// evaluate gives the value of an expression, once any promise is kept.
func evaluate[T any](p tab, expression string) (value T) {
	p.t.Helper()
	p.call("POST", "/execute/sync", map[string]any{"script": "return " + expression, "args": []int{}}, &value)
	return value
}

func (p tab) run(statements string) {
	p.t.Helper()
	evaluate[bool](p, "(() => {"+statements+"; return true })()")
}

func (p tab) text() string { return evaluate[string](p, "document.body.innerText") }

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

// elementKey is how WebDriver marks a reference to an element.
const elementKey = "element-6066-11e4-a52e-4f735466cecf"

func query(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// element waits until an expression finds one that listens, which a button that has only just come does not.
func (p tab) element(found string) string {
	p.t.Helper()
	p.until(fmt.Sprintf("(element => element && getComputedStyle(element).pointerEvents !== 'none')(%s)", found))
	return evaluate[map[string]string](p,
		fmt.Sprintf("(element => (element.scrollIntoView({block: 'nearest'}), element))(%s)", found))[elementKey]
}

func (p tab) tap(selector string) {
	p.t.Helper()
	p.tapFound(query(selector))
}

func (p tab) tapFound(found string) {
	p.t.Helper()
	p.call("POST", "/actions", jsontext.Value(fmt.Sprintf(`{"actions": [{"type": "pointer", "id": "finger", "parameters": {"pointerType": %q},
		"actions": [{"type": "pointerMove", "duration": 0, "x": 0, "y": 0, "origin": {%q: %q}},
			{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]}]}`,
		p.pointer, elementKey, p.element(found))), nil)
}

// press taps the button with a label, in the sheet if one is open.
func (p tab) press(label string) {
	p.t.Helper()
	p.tapFound(fmt.Sprintf(`[...(document.querySelector('dialog[open]') ?? document).querySelectorAll('button:enabled')]
		.find((button) => button.innerText.trim().startsWith(%q))`, label))
}

// write types text into a field, with "\r" for the enter key.
func (p tab) write(selector, text string) {
	p.t.Helper()
	p.call("POST", "/element/"+p.element(query(selector))+"/value", map[string]string{"text": strings.ReplaceAll(text, "\r", "\ue007")}, nil)
}
