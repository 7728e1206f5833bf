package yamledit

import (
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/yamlnode"
)

// editor works out the text of one change. It follows the usual layouts, and not all of YAML, so its result must be
// read back before it is trusted.
type editor struct {
	*Source
	// quotesText writes text of several lines in quotes, and not as a block.
	quotesText bool
	// step is how far the file indents a mapping within another.
	step int
}

// indentStep returns the step of the first mapping that is indented under a key, or the usual one.
func indentStep(root *yaml.Node) int {
	for entry := range slices.Chunk(root.Content, 2) {
		key, value := entry[0], entry[1]
		if hasEntries(value) && !isFlow(value) {
			return max(2, value.Content[0].Column-key.Column)
		}
	}
	return 2
}

// splice sets a key of a mapping, or removes it if the value is nil.
func (e editor) splice(mapping *yaml.Node, key string, value *yaml.Node) (Splice, error) {
	index := indexOf(mapping, key)
	switch {
	case value == nil && index < 0:
		return Splice{}, errors.New("the key is gone")
	case value == nil:
		return e.remove(mapping, index), nil
	case index < 0:
		return e.add(mapping, key, value)
	case isFlow(mapping):
		written, err := e.writeInline(value)
		from := e.end(mapping.Content[index])
		return Splice{from, e.entryEnd(mapping, index), ": " + written}, err
	}
	return e.replace(mapping, index, value)
}

func (e editor) add(mapping *yaml.Node, key string, value *yaml.Node) (Splice, error) {
	entry := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{yamlnode.Text(key), value}}
	last := len(mapping.Content) - 2
	if isFlow(mapping) {
		written, err := e.writeInline(entry)
		written = strings.TrimSuffix(strings.TrimPrefix(written, "{"), "}")
		if last < 0 {
			at := e.contentStart(mapping) + 1
			return Splice{at, at, written}, err
		}
		return e.addInline(mapping, written), err
	}
	if last < 0 {
		// The file has nothing but comments.
		written, err := e.write(entry, 0)
		at := len(e.Text)
		if e.lineStart(at) < at {
			written = "\n" + written
		}
		return Splice{at, at, written + "\n"}, err
	}
	indent := mapping.Content[0].Column - 1
	written, err := e.write(entry, indent)
	at := e.afterDeeperComments(e.lineEnd(e.entryEnd(mapping, last)), indent)
	return Splice{at, at, newLine(indent) + written}, err
}

// afterDeeperComments goes from the end of a line past the comments that are indented further than a key.
// They belong to the entry above them.
func (e editor) afterDeeperComments(at, indent int) int {
	for {
		next := len(e.Text) - len(strings.TrimLeft(e.Text[at:], spaces))
		if !strings.HasPrefix(e.Text[next:], "#") || next-e.lineStart(next) <= indent {
			return at
		}
		at = e.lineEnd(next)
	}
}

// addInline adds an entry between braces. If the last one has a line to itself, so has the new one.
func (e editor) addInline(mapping *yaml.Node, written string) Splice {
	last := len(mapping.Content) - 2
	at := e.entryEnd(mapping, last)
	if !e.hasOwnLines(mapping, last) {
		return Splice{at, at, ", " + written}
	}
	rest := e.Text[at:e.lineEnd(at)]
	written = newLine(mapping.Content[last].Column-1) + written
	if strings.HasPrefix(strings.TrimSpace(rest), ",") {
		return Splice{at, at + len(rest), rest + written + ","}
	}
	return Splice{at, at + len(rest), "," + rest + written}
}

// hasOwnLines reports whether an entry shares its lines with nothing but a comma and a comment.
func (e editor) hasOwnLines(mapping *yaml.Node, index int) bool {
	from := e.Offset(mapping.Content[index])
	to := e.skip(e.entryEnd(mapping, index), " \t,")
	return e.skip(e.lineStart(from), " \t") == from && (to == e.lineEnd(to) || e.Text[to] == '#')
}

func (e editor) remove(mapping *yaml.Node, index int) Splice {
	from := e.Offset(mapping.Content[index])
	to := e.entryEnd(mapping, index)
	if !isFlow(mapping) || e.hasOwnLines(mapping, index) {
		return Splice{From: e.lineStart(from), To: e.nextLine(to)}
	}
	if index+2 < len(mapping.Content) {
		return Splice{From: from, To: e.skip(to, " \t,")}
	}
	before := strings.TrimRight(e.Text[:from], " \t")
	if strings.HasSuffix(before, ",") {
		return Splice{From: len(before) - 1, To: to}
	}
	return Splice{From: from, To: e.skip(to, " \t,")}
}

// replace gives another value to a key of a mapping that has a line for each.
func (e editor) replace(mapping *yaml.Node, index int, value *yaml.Node) (Splice, error) {
	key, old := mapping.Content[index], mapping.Content[index+1]
	from := e.afterColon(key)
	end := e.entryEnd(mapping, index)
	isList := old.Kind == yaml.SequenceNode && value.Kind == yaml.SequenceNode
	if isList && !isFlow(old) && len(value.Content) > 0 {
		return e.replaceItems(e.lineEnd(from), old, value)
	}
	if isList && len(old.Content) > 0 {
		value = expand(value)
		value.Style = yaml.FlowStyle
	}
	const standIn = "key"
	entry := &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{yamlnode.Text(standIn), value}}
	written, err := e.write(entry, key.Column-1)
	if err != nil {
		return Splice{}, err
	}
	written = strings.TrimPrefix(written, standIn+":")
	first, _, _ := strings.Cut(written, "\n")
	rest := written[len(first):]
	comment := e.commentAfter(from)
	if isBlockText(old) {
		comment = e.commentAfter(e.find(e.contentStart(old), spaces))
	} else if old.Line == key.Line {
		comment = e.commentAfter(end)
	}
	// Values that are set out in a column stay there.
	if gap := e.Text[from:e.skip(from, " ")]; gap != "" && first != "" && old.Line == key.Line && !isBlank(old) {
		first = gap + first[1:]
	}
	return Splice{from, e.lineEnd(end), first + comment + rest}, nil
}

// replaceItems rewrites a list that has a line for each item. An item that stays keeps its text, with the comments
// above and beside it. From is the end of the line before the list.
func (e editor) replaceItems(from int, old, wanted *yaml.Node) (Splice, error) {
	type item struct {
		value *yaml.Node
		text  string
	}
	var items []item
	to := from
	toLineFeeds := strings.NewReplacer("\r\n", "\n", "\r", "\n")
	for _, n := range old.Content {
		end := max(to, e.lineEnd(e.end(n)))
		items = append(items, item{expand(n), toLineFeeds.Replace(e.Text[to:end])})
		to = end
	}
	dash := e.contentStart(old)
	indent := dash - e.lineStart(dash)
	var list strings.Builder
	for _, value := range wanted.Content {
		if i := slices.IndexFunc(items, func(it item) bool { return isEqual(it.value, value) }); i >= 0 {
			list.WriteString(items[i].text)
			items = slices.Delete(items, i, i+1)
			continue
		}
		written, err := e.write(&yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}, indent)
		if err != nil {
			return Splice{}, err
		}
		list.WriteString(newLine(indent) + written)
	}
	return Splice{from, to, list.String()}, nil
}

func newLine(indent int) string { return "\n" + strings.Repeat(" ", indent) }

// write encodes a node, and indents each line after the first.
func (e editor) write(n *yaml.Node, indent int) (string, error) {
	if e.quotesText {
		n = expand(n)
		quoteText(n)
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(e.step)
	if err := errors.Join(encoder.Encode(n), encoder.Close()); err != nil {
		return "", err
	}
	lines := strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
	for i := 1; i < len(lines); i++ {
		if lines[i] != "" {
			lines[i] = strings.Repeat(" ", indent) + lines[i]
		}
	}
	return strings.Join(lines, "\n"), nil
}

// writeInline encodes a node so that it can stand between braces.
func (e editor) writeInline(n *yaml.Node) (string, error) {
	e.quotesText = true
	written, err := e.write(&yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle, Content: []*yaml.Node{n}}, 0)
	return strings.TrimSuffix(strings.TrimPrefix(written, "["), "]"), err
}
