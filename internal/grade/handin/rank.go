package handin

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/text"
)

var (
	draftWords    = []string{"old", "copy", "backup", "draft", "starter", "template"}
	versionSuffix = lazy.Regexp(
		`(?i)(?: ?\((\d+)\)|(?:^|[ _.-])v(?:ersion)?(\d+)|(?:^|[ _.-])(final|fixed|latest|new))$`)
	numberSuffix = lazy.Regexp(`[ _-]?(\d+)$`)
)

// version is what a file's name says of how late it is.
type version struct {
	// series is the name without any of that.
	series string
	// finals counts words such as "final", which outweigh numbers.
	finals, number int
	attachment     string
}

func (v version) isAfter(other version) bool {
	return cmp.Or(
		cmp.Compare(v.finals, other.finals),
		cmp.Compare(v.number, other.number),
		text.CompareNatural(v.attachment, other.attachment),
	) > 0
}

func (r *reader) versionOf(s *source) version {
	v := version{attachment: s.attachment}
	parts := strings.Split(s.name, "/")
	for i, part := range parts {
		if i == 0 && s.attachment != "" {
			part = uploadNumber().ReplaceAllString(part, "$1$2") // the attachment tells which is later
		}
		name := stem(part)
		for !r.isProblem(name) {
			m := versionSuffix().FindStringSubmatch(name)
			if m == nil {
				// A bare number is a version only after a problem's name: q1 and q2 are different things.
				m = numberSuffix().FindStringSubmatch(name)
				if m == nil || !r.isProblem(strings.TrimSuffix(name, m[0])) {
					break
				}
			}
			if n, err := strconv.Atoi(strings.Join(m[1:], "")); err == nil {
				v.number += n
			} else {
				v.finals++
			}
			name = strings.TrimSuffix(name, m[0])
		}
		parts[i] = squash(name) + path.Ext(part)
	}
	v.series = strings.Join(parts, "/")
	return v
}

// rank puts the likeliest of the files for a problem first.
func (r *reader) rank(p *problem.Problem, found []*source) []*source {
	imported := map[string]bool{}
	for _, s := range found {
		for name := range s.imports {
			imported[name] = imported[name] || name != squash(stem(s.name))
		}
	}
	versions := map[*source]version{}
	series := map[string][]*source{}
	for _, s := range found {
		v := r.versionOf(s)
		versions[s] = v
		series[v.series] = append(series[v.series], s)
	}
	demerits := map[*source][]int{}
	for _, s := range found {
		name := squash(stem(s.name))
		isSuperseded := slices.ContainsFunc(series[versions[s].series], func(other *source) bool {
			return versions[other].isAfter(versions[s])
		})
		// Each of these speaks for a file, and outweighs all that follow it.
		for _, holds := range []bool{
			r.allowedLanguage(p, s) != nil,
			s.language != nil && !s.language.IsBuilt(),
			s.functionsOf(p) > 0,
			!slices.ContainsFunc(words(s.name), func(word string) bool { return slices.Contains(draftWords, word) }),
			s.functionsOf(p) == len(askedFor(p)),
			p.HasCalls() || s.isNotebook() || !imported[name] && name != "init",
			p.HasCalls() || s.defines["main"] || !s.isIn("go", "c", "cpp", "java", "rust"),
			!s.isNotebook(),
			!isSuperseded,
			squash(stem(versions[s].series)) == squash(p.ID),
			slices.Contains(entryStems, squash(stem(versions[s].series))),
		} {
			demerit := 1
			if holds {
				demerit = 0
			}
			demerits[s] = append(demerits[s], demerit)
		}
	}
	slices.SortStableFunc(found, func(a, b *source) int {
		return cmp.Or(
			slices.Compare(demerits[a], demerits[b]),
			cmp.Compare(strings.Count(a.name, "/"), strings.Count(b.name, "/")),
		)
	})
	return found
}
