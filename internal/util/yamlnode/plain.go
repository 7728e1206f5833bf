package yamlnode

import "gopkg.in/yaml.v3"

// Plain returns a copy of the node that stands alone, to be written out: aliases and
// merge keys are applied, and no comment or anchor is left. Scalars stay as they were typed.
func (n Node) Plain() *yaml.Node {
	plain := &yaml.Node{Kind: n.yaml.Kind, Style: n.yaml.Style, Tag: n.yaml.Tag, Value: n.yaml.Value}
	if n.IsMapping() {
		for _, entry := range n.Entries() {
			plain.Content = append(plain.Content, entry.Key.Plain(), entry.Value.Plain())
		}
		return plain
	}
	for item := range n.file.children(n.yaml) {
		plain.Content = append(plain.Content, n.file.wrap(item).Plain())
	}
	return plain
}
