package driver

import (
	"strconv"
	"unicode/utf8"
)

// number is kept as text until its target's type is known.
type number string

// parser reads the judge's JSON, which has no white space. An object is a record, and is read as the
// list of its values.
type parser struct {
	text string
	at   int
}

func (p *parser) value() any {
	start := p.at
	switch p.text[start] {
	case '[', '{':
		items := []any{}
		for p.at++; !p.isAtClose(); {
			item := p.value()
			if p.text[p.at] != ':' {
				items = append(items, item)
			}
			if !p.isAtClose() {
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
	for p.text[p.at] != ',' && !p.isAtClose() {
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

func (p *parser) isAtClose() bool { return p.text[p.at] == ']' || p.text[p.at] == '}' }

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
