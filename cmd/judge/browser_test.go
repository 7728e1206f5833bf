package main

import (
	"context"
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/judge/judge/internal/util/testenv"
)

const (
	phoneWidth, desktopWidth, screenHeight = 375, 1280, 800
	// pageWait is how long a page may take to show something, on a busy machine.
	pageWait = 2 * time.Minute
	// sourceBox finds the editor's box of the file that is in view.
	sourceBox = `document.querySelector(".file:not([hidden]) textarea")`
)

func startChromium(t *testing.T) context.Context {
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.NeedTool(t, "chromium")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		// Each window would start processes for toolbars that nobody sees.
		chromedp.Flag("disable-features", "Translate,SpareRendererForSitePerProcess,PreloadTopChromeWebUI,"+
			"InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton"),
	)
	ctx, stop := context.WithTimeout(context.Background(), 12*time.Minute)
	ctx, release := chromedp.NewExecAllocator(ctx, options...)
	ctx, quit := chromedp.NewContext(ctx)
	t.Cleanup(func() {
		quit()
		release()
		stop()
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal("Chromium did not start:", err)
	}
	return ctx
}

// browser is a window of Chromium, with cookies and storage of its own.
type browser struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func newBrowser(chromium context.Context, t *testing.T, site string) *browser {
	ctx, quit := chromedp.NewContext(chromium, chromedp.WithNewBrowserContext())
	messages := chromedp.Console(ctx)
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		for message, err := range messages {
			if err == nil && (message.IsException() || message.Source == "security") {
				t.Errorf("the page complains: %v", message)
			}
		}
	}()
	t.Cleanup(func() {
		quit()
		<-heard
	})
	b := &browser{t, ctx, site}
	b.do(chromedp.EmulateViewport(desktopWidth, screenHeight))
	// Several windows are typed in at once.
	command(b, emulation.SetFocusEmulationEnabled, emulation.SetFocusEmulationEnabledParams{Enabled: true})
	return b
}

func (b *browser) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

// command sends one of the browser's protocol, for which chromedp has no action.
func command[P, R any](b *browser, name cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, name, params); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) open(path string) {
	b.t.Helper()
	b.do(chromedp.Navigate(b.site + path))
}

func (b *browser) reload() { b.do(chromedp.Reload()) }

func (b *browser) loseSession() { command(b, network.ClearBrowserCookies, cdp.Empty{}) }

func (b *browser) setScripts(areOn bool) {
	command(b, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: !areOn})
}

func (b *browser) evaluate(script string) string {
	// It fails while a page is being left.
	value, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	return value
}

// await waits, with no reload, until the value of an expression matches.
func (b *browser) await(expression, pattern string) []string {
	b.t.Helper()
	for end := time.Now().Add(pageWait); ; time.Sleep(50 * time.Millisecond) {
		value := b.evaluate(`document.readyState == "complete" ? String(` + expression + `) : ""`)
		found := regexp.MustCompile(pattern).FindStringSubmatch(value)
		if found != nil {
			return found
		}
		if time.Now().After(end) {
			b.t.Fatalf("%s does not match %q:\n%s", expression, pattern, value)
		}
	}
}

func (b *browser) see(pattern string) []string {
	b.t.Helper()
	return b.await("document.body.innerText", pattern)
}

func (b *browser) seeNo(pattern string) {
	b.t.Helper()
	shown := b.see(`(?s).+`)[0]
	if regexp.MustCompile(pattern).MatchString(shown) {
		b.t.Errorf("the page has %q:\n%s", pattern, shown)
	}
}

func (b *browser) seeSource(want string) {
	b.t.Helper()
	b.await(sourceBox+".value", "^"+regexp.QuoteMeta(want)+"$")
}

// seeInView waits until the top of an element is on the screen, with nothing in front of it.
func (b *browser) seeInView(selector string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`[document.querySelector(%q)].every(element => {
		const box = element.getBoundingClientRect();
		return element.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 8));
	})`, selector), "true")
}

// focus puts the keyboard on the link or button with some text, and says yes to any question that follows.
func (b *browser) focus(label string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`[...document.querySelectorAll("a, button, summary")].some(element => {
		window.confirm = () => true;
		if (element.innerText.startsWith(%q)) element.focus();
		return element.innerText.startsWith(%[1]q) && element === document.activeElement;
	})`, label), "true")
}

func (b *browser) press(label string) {
	b.t.Helper()
	b.focus(label)
	b.keys(kb.Enter)
}

// follow presses something, and waits for the page that it loads.
func (b *browser) follow(label string) {
	b.t.Helper()
	b.leavePage(func() { b.press(label) })
}

func (b *browser) leavePage(leave func()) {
	b.t.Helper()
	b.markPage()
	leave()
	b.await("window.isMarked", "undefined")
}

// markPage leaves a mark that no other load of the page has.
func (b *browser) markPage() { b.await("window.isMarked = true", "true") }

// keys sends each key's text with its press, as a keyboard does. chromedp sends it apart, which a page cannot prevent.
func (b *browser) keys(keys string, modifiers ...chromedp.Modifier) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		chromedp.KeyModifiers(modifiers...)(down)
		command(b, input.DispatchKeyEvent, *down)
		command(b, input.DispatchKeyEvent, *up)
	}
}

// paste replaces all that is in a field, which an expression finds.
func (b *browser) paste(field, text string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`(%s.focus(), %[1]s.select(), %[1]s === document.activeElement)`, field), "true")
	command(b, input.InsertText, input.InsertTextParams{Text: text})
}

func (b *browser) write(source string) {
	b.t.Helper()
	b.paste(sourceBox, source)
}

func (b *browser) fill(name, text string) {
	b.t.Helper()
	b.paste(fmt.Sprintf(`document.querySelector("[name=%s]")`, name), text)
}

func (b *browser) chooseLanguage(id string) {
	b.t.Helper()
	b.leavePage(func() { b.do(chromedp.SetValue(chromedp.CSS("#language"), id)) })
}

func (b *browser) signIn(login, password string) {
	b.t.Helper()
	b.fill("login", login)
	b.fill("password", password)
	b.follow("Sign in")
	b.see("Sign out")
}
