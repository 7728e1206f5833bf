package answers

import (
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/problem/casefile"
	"github.com/judge/judge/internal/util/yamledit"
)

// pair is a key of an answer, with the YAML of the key and its value.
type pair struct{ key, text string }

func joinPairs(pairs []pair, separator string) string {
	var texts []string
	for _, p := range pairs {
		texts = append(texts, p.text)
	}
	return strings.Join(texts, separator)
}

// pairs returns the parts of the answer that the case lacks. With oneLine they can stand between braces.
func (f *fill) pairs(oneLine bool) (pairs []pair, err error) {
	answer, err := casefile.Answer(f.answered)
	if err != nil {
		return nil, err
	}
	lacking := &yaml.Node{Kind: yaml.MappingNode}
	for entry := range slices.Chunk(answer.Content, 2) {
		if !f.has(entry[0].Value) {
			lacking.Content = append(lacking.Content, entry...)
		}
	}
	return encodePairs(lacking, oneLine)
}

// encodePairs writes each entry of a mapping.
func encodePairs(mapping *yaml.Node, oneLine bool) (pairs []pair, err error) {
	for entry := range slices.Chunk(mapping.Content, 2) {
		alone := &yaml.Node{Kind: yaml.MappingNode, Content: entry}
		if oneLine {
			alone.Style = yaml.FlowStyle
		}
		var out strings.Builder
		encoder := yaml.NewEncoder(&out)
		encoder.SetIndent(2)
		if err := encoder.Encode(alone); err != nil {
			return nil, err
		}
		if err := encoder.Close(); err != nil {
			return nil, err
		}
		written := strings.TrimSuffix(out.String(), "\n")
		if oneLine {
			written = written[1 : len(written)-1]
		}
		pairs = append(pairs, pair{entry[0].Value, written})
	}
	return pairs, nil
}

// insert returns the splices that add a case's answer. They follow the usual
// layouts, and not all of YAML, so the result must be read back before it is trusted.
func (d *document) insert(f *fill) (splices []yamledit.Splice, err error) {
	m, found := d.mappings[[2]int{f.Line, f.Column}]
	if !found {
		return nil, errors.New("the case has moved")
	}
	isFlow := m.Style&yaml.FlowStyle != 0
	pairs, err := f.pairs(isFlow || f.cautious)
	if err != nil {
		return nil, err
	}
	splices, err = d.insertFiles(f, m)
	if err != nil {
		return nil, err
	}
	separator := ", "
	if !isFlow {
		separator = "\n" + strings.Repeat(" ", m.Content[0].Column-1)
		for i := range pairs {
			pairs[i].text = indent(pairs[i].text, separator)
		}
	}
	var lastKey *yaml.Node
	for entry := range slices.Chunk(m.Content, 2) {
		lastKey = entry[0]
		i := slices.IndexFunc(pairs, func(p pair) bool { return p.key == lastKey.Value || p.key == "raises" })
		if i >= 0 && slices.Contains(f.Blank, lastKey.Value) {
			splices = append(splices, d.replaceBlank(lastKey, pairs[i].text)...)
			pairs = slices.Delete(pairs, i, i+1)
		}
	}
	var at int
	added := joinPairs(pairs, separator)
	switch {
	case len(pairs) == 0:
		return splices, nil
	case f.cautious && lastKey != nil:
		at = d.Offset(lastKey)
		return append([]yamledit.Splice{insertion(at, added+separator)}, splices...), nil
	case !isFlow:
		at = d.blockEnd(m)
		added = separator + added
	default:
		at = d.flowEnd(m)
		if d.Text[at-1] == ',' {
			added = " " + added
		} else if lastKey != nil {
			added = separator + added
		}
	}
	return append(splices, insertion(at, added)), nil
}

// indent starts each later line with a separator, and leaves empty lines empty.
func indent(s, separator string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines[1:] {
		if line == "" {
			lines[i+1] = "\n"
		} else {
			lines[i+1] = separator + line
		}
	}
	return strings.Join(lines, "")
}

// replaceBlank puts a pair in place of a key that has no value. A comment after the key stays on its line.
func (d *document) replaceBlank(key *yaml.Node, written string) []yamledit.Splice {
	from := d.Offset(key)
	end := d.lineEnd(key.Line)
	to := from + len(key.Value)
	if key.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		to += len(`""`)
	}
	to = min(to, end)
	if rest, isColon := strings.CutPrefix(strings.TrimLeft(d.Text[to:end], " \t"), ":"); isColon {
		to = end - len(rest)
	}
	if rest := strings.TrimLeft(d.Text[to:end], " \t"); !strings.HasPrefix(rest, "#") {
		to = end - len(rest)
	}
	first, _, _ := strings.Cut(written, "\n")
	return []yamledit.Splice{{From: from, To: to, Text: first}, insertion(end, written[len(first):])}
}

// blockEnd returns the end of a block mapping's last line, short of the comments and empty lines before what follows.
func (d *document) blockEnd(m mapping) int {
	number := m.nextLine - 1
	for ; number > m.Content[len(m.Content)-2].Line; number-- {
		line := d.line(number)
		content := strings.TrimLeft(line, " \t")
		isNested := len(line)-len(content) >= m.Content[0].Column
		words, _, _ := strings.Cut(content, "#")
		if content != "" && (isNested || !slices.Contains([]string{"", "-", "---", "..."}, strings.TrimSpace(words))) {
			break
		}
	}
	return d.lineEnd(max(number, 1))
}

// flowEnd returns the end of the last thing inside a flow mapping's braces.
func (d *document) flowEnd(m mapping) int {
	depth := 0
	end := d.Offset(m.Node) + 1
	for i := end - 1; i < len(d.Text); i++ {
		switch c := d.Text[i]; {
		case isSpace(c):
			continue
		case c == '#' && i > 0 && isSpace(d.Text[i-1]):
			for i < len(d.Text) && d.Text[i] != '\n' && d.Text[i] != '\r' {
				i++
			}
			continue
		case (c == '"' || c == '\'') && strings.IndexByte("{[,:'", d.Text[end-1]) >= 0:
			// A doubled single quote reads as two strings in a row, which end at the same place.
			for i++; i < len(d.Text) && d.Text[i] != c; i++ {
				if c == '"' && d.Text[i] == '\\' {
					i++
				}
			}
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			depth--
			if depth == 0 {
				return end
			}
		}
		end = min(i+1, len(d.Text))
	}
	return end
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\n' || c == '\r' }

func insertion(at int, text string) yamledit.Splice {
	return yamledit.Splice{From: at, To: at, Text: text}
}
