package terminal

import (
	"github.com/fatih/color"

	"github.com/judge/judge/internal/util/text"
)

// Machine is what judge doctor found.
type Machine struct {
	Version   string `json:"version"`
	Platform  string `json:"platform"`
	Isolation string `json:"isolation"`
	// Protection says what that level is, and Stronger why there is no better one.
	Protection string          `json:"protection"`
	Stronger   []StrongerLevel `json:"stronger"`
	Jobs       int             `json:"jobs"`
	Cache      string          `json:"cache"`
	Toolchains []Toolchain     `json:"toolchains"`
	Runners    []Runner        `json:"runners"`
}

// StrongerLevel is a level of isolation that the machine refused.
type StrongerLevel struct {
	Isolation string `json:"isolation"`
	Cause     string `json:"cause"`
	Advice    string `json:"advice"`
}

// Toolchain is the state of one language: "ok", "missing" or "broken".
type Toolchain struct {
	Language string `json:"language"`
	Status   string `json:"status"`
	Version  string `json:"version,omitempty"`
	Message  string `json:"message,omitempty"`
}

// Runner is the state of one test runner. Its version starts with that of its language's toolchain.
type Runner struct {
	Runner string `json:"runner"`
	Toolchain
}

// Machine prints what judge doctor found.
func (t *Terminal) Machine(m Machine) {
	t.printf("judge %s on %s, %s at a time\ncache: %s\n",
		m.Version, m.Platform, text.Count(m.Jobs, "job"), text.Line(m.Cache))
	t.printf("\n%s\n", t.paint("isolation: "+m.Isolation, color.Bold))
	t.block("", m.Protection)
	for _, level := range m.Stronger {
		t.printf("\n")
		t.block("", "Not "+level.Isolation+": "+level.Cause+".", color.FgYellow)
		t.block("", level.Advice)
	}
	t.printf("\n%s\n", t.paint("languages", color.Bold))
	for _, toolchain := range m.Toolchains {
		t.toolchain(toolchain.Language, toolchain)
	}
	t.printf("\n%s\n", t.paint("test runners", color.Bold))
	for _, runner := range m.Runners {
		t.toolchain(runner.Runner, runner.Toolchain)
	}
}

func (t *Terminal) toolchain(name string, toolchain Toolchain) {
	pens := map[string]color.Attribute{"ok": color.FgGreen, "missing": color.FgYellow, "broken": color.FgRed}
	status := t.paint(toolchain.Status, pens[toolchain.Status]) + "         "[len(toolchain.Status):]
	t.printf("%s%-12s%s%s\n", margin, text.Line(name), status, text.Line(toolchain.Version))
	t.block(" ", toolchain.Message)
}
