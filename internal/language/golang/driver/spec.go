package driver

// spec is a declared type as language.TypeTree writes it, such as ["list", ["int"]].
// It is nil where a value has left the declared shape.
type spec []any

func (s spec) kind() string {
	if len(s) == 0 {
		return ""
	}
	return s[0].(string)
}

// name returns that of a class or a record, and else the kind.
func (s spec) name() string {
	if s.kind() == "object" || s.kind() == "record" {
		return s[1].(string)
	}
	return s.kind()
}

func (s spec) isNodes() bool { return s.kind() == "linked" || s.kind() == "tree" }

// isArray reports whether a slice or an array can stand for the type.
func (s spec) isArray() bool {
	switch s.kind() {
	case "map", "linked", "tree", "record", "object":
		return false
	}
	return len(s) > 0
}

// item returns the type of item or field i, of a map's key (0) or value (1), or of what an optional holds.
func (s spec) item(i int) spec {
	if s.kind() == "record" {
		return s[i+2].([]any)[1].([]any)
	}
	if len(s) == 2 {
		i = 0
	}
	if i+1 >= len(s) {
		return nil
	}
	return s[i+1].([]any)
}

func (s spec) numFields() int { return len(s) - 2 }

// spellings returns the names of a record's field i, with the spec's own first.
func (s spec) spellings(i int) []any { return s[i+2].([]any)[0].([]any) }
