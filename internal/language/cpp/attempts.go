package cpp

import (
	"slices"

	"github.com/judge/judge/internal/language"
)

// attempt is one way to build a submission. If the first does not compile, others may.
type attempt struct {
	job   language.Job
	nodes nodeForm
	// skipsBodiless leaves out the calls of methods that seem to be declared and never defined, which would not link.
	skipsBodiless bool
}

// remedy changes an attempt, to remove one possible cause of its failure.
type remedy func(attempt) attempt

// useOlderStandard is for a solution whose own name suggested C++20, such as a vector called ranges.
func useOlderStandard(a attempt) attempt {
	a.job.Flags = slices.Concat(a.job.Flags, []string{usualStandard})
	return a
}

// leaveOutUndefined drops what may call code that is not there: a driver module, and the calls of bodiless methods.
func leaveOutUndefined(a attempt) attempt {
	a.job, _ = language.WithoutDriverModules(a.job)
	a.skipsBodiless = true
	return a
}

func useLeetCodeNodes(a attempt) attempt {
	a.nodes = leetCodeNodes
	return a
}

// mayNeedLessCode reports whether leaveOutUndefined could help.
func (b *builder) mayNeedLessCode(job language.Job) bool {
	_, hasDriver := language.WithoutDriverModules(job)
	hasOwnMain := slices.ContainsFunc(b.all, func(s *source) bool { return !s.isModule && s.hasMain() })
	if hasDriver && (job.Problem.HasCalls() || hasOwnMain) {
		return true
	}
	named := notation{problem: job.Problem, all: b.all}
	return slices.ContainsFunc(job.Problem.Callables(), named.isBodiless)
}

// combinations returns an attempt for each choice of one remedy or more, since a submission may need several.
func combinations(first attempt, remedies []remedy) []attempt {
	all := []attempt{first}
	for _, apply := range remedies {
		for _, earlier := range slices.Clone(all) {
			all = append(all, apply(earlier))
		}
	}
	return all[1:]
}
