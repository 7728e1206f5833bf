package problem

import "testing"

func TestRuleBreach(t *testing.T) {
	outcomes := []Outcome{{"a/1", "AC", ""}, {"ab/1", "WA", "too low"}}
	for _, row := range []struct {
		rule Rule
		want string
	}{
		{Rule{Cases: []string{"a"}, Permitted: []string{"AC"}, Partial: true}, ""},
		{Rule{Required: []string{"TLE", "WA"}, Message: "low", Score: []float64{30, 30}}, ""},
		{Rule{Permitted: []string{"AC"}}, "got WA on ab/1, where only AC is permitted"},
		{Rule{Cases: []string{"a"}, Required: []string{"WA"}}, "no case of a got WA"},
		{Rule{Message: "Low"}, `no case has the message "Low"`},
		{Rule{Group: "ab", Score: []float64{1, 70}}, "scored 0 in ab, not from 1 to 70"},
		{Rule{Group: "ab", Partial: true}, "scored 0 in ab, not a part of the 70 points"},
	} {
		if got := row.rule.Breach(outcomes, GroupScore{"", 30, 100}, []GroupScore{{"ab", 0, 70}}); got != row.want {
			t.Errorf("%+v: got %q, want %q", row.rule, got, row.want)
		}
	}
}

func TestFaultsInExpectations(t *testing.T) {
	const file = "reference/p/" + ExpectationsFile
	for text, want := range map[string]string{
		"b.py: {rules: [{permitted: [AC]}]}":    "does not exist",
		"../a.py: {rules: [{permitted: [AC]}]}": "a path inside",
		"a.py: {rules: []}":                     "is empty",
		"a.py: {rules: [{required: [RTE]}]}":    "unknown value",
		"a.py: {rules: [{cases: [x]}]}":         "no case or folder",
		"a.py: {rules: [{group: x}]}":           "no group",
		"a.py: {rules: [{score: [5]}]}":         "the least and the most",
	} {
		_, err := load(t, oneSample, files{"reference/p/a.py": "", file: text}).References()
		wantError(t, err, file, 1, want)
	}
}
