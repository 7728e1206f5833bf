package driver

import (
	"strconv"
	"unicode/utf8"
)

// number is kept as text until its target's type is known.
type number string

// parse reads the judge's JSON, which has no objects and no white space.
func parse(data []byte) any {
	p := parser{text: string(data)}
	return p.value()
}

type parser struct {
	text string
	at   int
}

func (p *parser) value() any {
	start := p.at
	switch p.text[start] {
	case '[':
		items := []any{}
		for p.at++; p.text[p.at] != ']'; {
			items = append(items, p.value())
			if p.text[p.at] == ',' {
				p.at++
			}
		}
		p.at++
		return items
	case '"':
		for p.at++; p.text[p.at] != '"'; p.at++ {
			if p.text[p.at] == '\\' {
				p.at++
			}
		}
		p.at++
		s, _ := strconv.Unquote(p.text[start:p.at]) // the judge's escapes are Go's too
		return s
	}
	for p.text[p.at] != ',' && p.text[p.at] != ']' {
		p.at++
	}
	switch word := p.text[start:p.at]; word {
	case "null":
		return nil
	case "true", "false":
		return word == "true"
	default:
		return number(word)
	}
}

// separate adds a comma, unless an array or an object has just been opened.
func separate(b []byte) []byte {
	if last := b[len(b)-1]; last == '[' || last == '{' {
		return b
	}
	return append(b, ',')
}

func appendString(b []byte, s string) []byte {
	const digits = "0123456789abcdef"
	b = append(b, '"')
	for _, r := range s {
		if r < ' ' || r == '"' || r == '\\' {
			b = append(b, '\\', 'u', '0', '0', digits[r>>4], digits[r&15])
		} else {
			b = utf8.AppendRune(b, r)
		}
	}
	return append(b, '"')
}

// appendOther writes a value that no declared type can hold.
func appendOther(b []byte, name string) []byte {
	b = appendString(append(b, `{"other":`...), name)
	return append(appendString(append(b, `,"text":`...), "<"+name+">"), '}')
}

// spec is a declared type, such as ["list", ["int"]]. It is nil where a value has left the declared shape.
type spec []any

func (s spec) kind() string {
	if len(s) == 0 {
		return ""
	}
	return s[0].(string)
}

// item returns the type of item i, of a map's key (0) or value (1), or of what an optional holds.
func (s spec) item(i int) spec {
	if len(s) == 2 {
		i = 0
	}
	if i+1 >= len(s) {
		return nil
	}
	return s[i+1].([]any)
}
