package result

import (
	"fmt"
	"strings"
	"testing"
)

func failing(verdict Verdict, call, message, trace string) CaseView {
	return CaseView{Measure: Measure{Verdict: verdict}, Detail: Detail{Call: call, Message: message, Trace: trace}}
}

func concealed(verdict Verdict, message string) CaseView {
	return CaseView{Measure: Measure{Verdict: verdict, Hidden: true}, Detail: Detail{Message: message}}
}

func crash(trace string) CaseView { return failing(RE, "f()", "It ended in an error.", trace) }

func pythonCrash(line int, last string) CaseView {
	return crash(fmt.Sprintf("File \"a.py\", line %d, in f\n  return d[k]\n%s", line, last))
}

func TestTenFailuresWithOneCauseAreOne(t *testing.T) {
	// Each case has its own number in place of N.
	for name, pattern := range map[string]CaseView{
		"key":       pythonCrash(3, "KeyError: 'wordN'"),
		"index":     crash("panic: index out of range [N] with length N\nmain.f(0xc00N)\n\ta.go:7"),
		"parse":     crash("NumberFormatException: For input string: \"xN\"\n\tat A.f(A.java:4)"),
		"hidden":    concealed(WA, "The answer is wrong."),
		"type":      failing(WA, "f(N)", "The result is a string; it should be an integer.", ""),
		"item":      failing(WA, "f(N)", "Item N is None; it should be an integer.", ""),
		"printed":   failing(WA, "f(N)", "The function prints the answer, but it should return it.", ""),
		"time":      failing(TLE, "f(N)", "Too slow.", ""),
		"late step": failing(TLE, "s.put(N)\ns.take()", "In step N, the last one shown: Too slow.", ""),
	} {
		var view View
		for i := range 10 {
			c := pattern
			for _, field := range []*string{&c.Call, &c.Message, &c.Trace} {
				*field = strings.NewReplacer("None", "None", "Number", "Number", "N", fmt.Sprint(i)).Replace(*field)
			}
			view.Cases = append(view.Cases, c)
		}
		if failures := view.Failures(); len(failures) != 1 || len(failures[0].Repeats) != 9 {
			t.Errorf("%s: there are %d failures", name, len(failures))
		}
	}
}

func TestHiddenTimeOutsJoinThatOfASample(t *testing.T) {
	view := View{Cases: []CaseView{failing(TLE, "f(1)", "Too slow.", ""), concealed(TLE, "Too slow.")}}
	if failures := view.Failures(); len(failures) != 1 || failures[0].Call != "f(1)" {
		t.Errorf("got %+v", failures)
	}
}

func TestDifferentCausesStayApart(t *testing.T) {
	const isString = "The result is a string; it should be an integer."
	const isNone = "The result is None; it should be an integer."
	const isThree = "The result is 3; it should be 4."
	const isQuoted = `The result is "a"; it should be "a b".`
	advised := concealed(WA, "Wrong.")
	advised.Feedback = "Think of ties."
	for name, pair := range map[string][]CaseView{
		"lines":      {pythonCrash(3, "KeyError: 1"), pythonCrash(4, "KeyError: 1")},
		"columns":    {crash("TypeError\n at f (a.js:3:5)"), crash("TypeError\n at f (a.js:3:19)")},
		"files":      {crash("panic\npart1.go:3"), crash("panic\npart2.go:3")},
		"exceptions": {pythonCrash(3, "KeyError: 1"), pythonCrash(3, "IndexError: 1")},
		"names":      {pythonCrash(3, "NameError: name 'd'"), pythonCrash(3, "NameError: name 'k'")},
		"ends":       {crash("index [-1] with length 2\na.go:3"), crash("index [2] with length 2\na.go:3")},
		"no place":   {failing(RE, "f(1)", "SIGSEGV", ""), failing(RE, "f(2)", "SIGSEGV", "")},
		"types":      {failing(WA, "f(1)", isString, ""), failing(WA, "f(2)", isNone, "")},
		"functions":  {failing(WA, "f(1)", isNone, ""), failing(WA, "g(1)", isNone, "")},
		"values":     {failing(WA, "f(1)", isThree, ""), failing(WA, "f(2)", isThree, "")},
		"strings":    {failing(WA, "f(1)", isQuoted, ""), failing(WA, "f(2)", isQuoted, "")},
		"slow ones":  {failing(TLE, "f(1)", "Too slow.", ""), failing(TLE, "g(1)", "Too slow.", "")},
		"idle":       {concealed(TLE, "Too slow."), concealed(TLE, "Idle.")},
		"hidden":     {failing(WA, "f(1)", "Wrong.", ""), concealed(WA, "Wrong.")},
		"feedback":   {concealed(WA, "Wrong."), advised},
		// The sample's input would be lost.
		"hidden first": {concealed(TLE, "Too slow."), failing(TLE, "f(1)", "Too slow.", "")},
	} {
		if failures := (View{Cases: pair}).Failures(); len(failures) != 2 {
			t.Errorf("%s: the two read as one", name)
		}
	}
}
