package kattis

import "testing"

func TestGlobsHaveOnlyStarsAndBraces(t *testing.T) {
	for _, test := range []struct{ glob, name, want string }{
		{"accepted/*.py", "accepted/a.py", "accepted/a.py"},
		{"accepted/", "accepted/a/main.py", "accepted"},
		{"*/a", "accepted/a/main.py", "accepted/a"},
		{"{sample,secret/{a,b}}", "secret/b/1", "secret/b"},
		{"secret/a*{,.in}", "secret/a", "secret/a"},
		{"*.py", "accepted/a.py", ""},
		{"**/a.py", "accepted/a.py", "accepted/a.py"},
		{"**/a.py", "accepted/deeper/a.py", ""},
		{"secret/?", "secret/a", ""},
		{"secret/[a]", "secret/a", ""},
		{`secret/\a`, "secret/a", ""},
		{"{secret,sample", "secret/a", ""},
	} {
		if got := matchedPart(test.glob, test.name); got != test.want {
			t.Errorf("matchedPart(%q, %q) = %q, want %q", test.glob, test.name, got, test.want)
		}
	}
}
