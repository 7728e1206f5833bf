package answers

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/util/yamledit"
)

// filePairs returns the names and contents of the files that were left blank under writes.
func (f *fill) filePairs(oneLine bool) ([]pair, error) {
	wasGiven := func(file problem.File) bool { return !slices.Contains(f.BlankFiles, file.Name) }
	files, err := casefile.Files(slices.DeleteFunc(slices.Clone(f.answered.Writes), wasGiven))
	if err != nil {
		return nil, err
	}
	return encodePairs(files, oneLine)
}

// onOneLine writes all that the case lacks, for a report.
func (f *fill) onOneLine() (string, error) {
	pairs, err := f.pairs(true)
	if err != nil {
		return "", err
	}
	files, err := f.filePairs(true)
	if len(files) > 0 {
		pairs = append(pairs, pair{"writes", "writes: {" + joinPairs(files, ", ") + "}"})
	}
	var parts []string
	for _, step := range f.steps {
		answer, err := step.onOneLine()
		if err != nil {
			return "", err
		}
		parts = append(parts, fmt.Sprintf("step %d %s", step.number, answer))
	}
	if len(pairs) > 0 {
		parts = append(parts, joinPairs(pairs, ", "))
	}
	return strings.Join(parts, "; "), err
}

// insertFiles returns the splices that fill in the blank files of the case that a mapping defines.
func (d *document) insertFiles(f *fill, m mapping) (splices []yamledit.Splice, err error) {
	if len(f.BlankFiles) == 0 {
		return nil, nil
	}
	var writes *yaml.Node
	for entry := range slices.Chunk(m.Content, 2) {
		if entry[0].Value == "writes" && entry[1].Kind == yaml.MappingNode {
			writes = entry[1]
		}
	}
	if writes == nil {
		return nil, errors.New("the case takes its writes from another")
	}
	pairs, err := f.filePairs(writes.Style&yaml.FlowStyle != 0 || f.cautious)
	if err != nil {
		return nil, err
	}
	for entry := range slices.Chunk(writes.Content, 2) {
		key := entry[0]
		if i := slices.IndexFunc(pairs, func(p pair) bool { return p.key == key.Value }); i >= 0 {
			written := indent(pairs[i].text, "\n"+strings.Repeat(" ", key.Column-1))
			splices = append(splices, d.replaceBlank(key, written)...)
		}
	}
	return splices, nil
}
