package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/judge/judge/internal/util/testenv"
)

var screenshots = flag.String("screenshots", "", "the folder for a picture of each page that the browser tests look at")

// axeFaults lists the serious and critical faults of a page, one a line.
const axeFaults = `axe.run({preload: false, resultTypes: ["violations"]}).then(found => found.violations
	.filter(fault => fault.impact == "serious" || fault.impact == "critical")
	.flatMap(fault => fault.nodes.map(node => fault.id + " at " + node.target + ": " + node.failureSummary))
	.join("\n"))`

// look checks the page on a phone in the dark, and on a desktop in the light.
func (b *browser) look(name string) {
	b.t.Helper()
	b.lookAs(name, phoneWidth, "dark")
	b.lookAs(name, desktopWidth, "light")
}

func (b *browser) lookAs(name string, width int64, scheme string) {
	b.t.Helper()
	name = fmt.Sprintf("%s-%d", name, width)
	b.do(chromedp.EmulateViewport(width, screenHeight))
	colours := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
	command(b, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: colours})
	isTooWide := b.await(`document.documentElement.scrollWidth > innerWidth`, "true|false")[0]
	if isTooWide == "true" {
		b.t.Errorf("%s is wider than the screen", name)
	}
	b.t.Run("axe "+name, b.checkWithAxe)
	if *screenshots == "" {
		return
	}
	action := chromedp.CaptureScreenshot()
	if width == phoneWidth {
		action = chromedp.FullScreenshot(100)
	}
	picture, err := chromedp.Run(b.ctx, action)
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o644)
	}
	if err != nil {
		b.t.Fatal("no picture of", name, err)
	}
}

func (b *browser) checkWithAxe(t *testing.T) {
	path := os.Getenv("JUDGE_AXE")
	if path == "" {
		testenv.Lacking(t, "JUDGE_AXE does not name axe-core's axe.min.js")
	}
	script := axeFaults
	if b.evaluate("typeof axe") != "object" {
		library, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		script = string(library) + ";\n" + axeFaults
	}
	faults, err := chromedp.Run(b.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		t.Fatal(err)
	}
	if faults != "" {
		t.Error(faults)
	}
}
