package problem

import (
	"testing"
	"testing/fstest"
)

// A stored result holds the scale that it was judged under, so a new scale must discard it.
func TestScoreKeysEnterTheFingerprint(t *testing.T) {
	seen := map[string]string{}
	for _, row := range [][2]string{
		{"", ""}, {"scripts: true", ""}, {"out_of: 0", ""}, {"out_of: 5", ""}, {"out_of: 5", "out_of: 6"},
		{"out_of: 5", "default_score: 1"}, {"out_of: 5", "scoring: sum"}, {"out_of: 5", "scoring: min"},
		{"out_of: 5", "all_must_pass: true"},
	} {
		spec := "checker: {program: c.py, " + row[0] + "}\nscoring: groups\n" +
			"groups: [{name: a, points: 1, " + row[1] + "}]\nhidden: [{input: x, group: a}]"
		p, err := NewCourse(fstest.MapFS{"problems/p.yaml": {Data: []byte(spec)}, "c.py": {}}).Load("p")
		if err != nil {
			t.Fatal(err)
		}
		fingerprint, err := p.Fingerprint()
		if err != nil {
			t.Fatal(err)
		}
		if other, taken := seen[fingerprint.Whole]; taken {
			t.Errorf("these have one fingerprint:\n%s\n%s", spec, other)
		}
		seen[fingerprint.Whole] = spec
	}
}
