package cpp

import (
	"slices"
	"strings"
)

// parts returns the tokens before a function's name, and those of each parameter.
func (d declaration) parts() (result []string, params [][]string) {
	words := texts(tokenize(d.head))
	if slices.Index(words, "template") == 0 {
		_, words = splitBrackets(words[1:])
	}
	for i := 0; i+1 < len(words); i++ {
		if words[i] != d.name || words[i+1] != "(" {
			continue
		}
		params, _ = splitBrackets(words[i+1:])
		if len(params) == 1 && slices.Equal(params[0], []string{"void"}) {
			params = nil
		}
		return words[:i], params
	}
	return nil, nil
}

// types is like parts, without the names and the defaults of the parameters.
func (d declaration) types() (result []string, params [][]string) {
	result, params = d.parts()
	for i, param := range params {
		params[i] = withoutName(withoutDefault(param))
	}
	return result, params
}

func withoutDefault(param []string) []string {
	equals := slices.Index(param, "=")
	if equals < 0 {
		return param
	}
	return param[:equals]
}

func withoutName(param []string) []string {
	n := len(param)
	if n < 2 || !isName(param[n-1]) || slices.Contains(keywords, param[n-1]) {
		return param
	}
	isTypeAlone := param[n-2] == "::" || n == 2 && param[0] == "const"
	if isTypeAlone {
		return param
	}
	return param[:n-1]
}

// joinTokens writes a type or a parameter as people do.
func joinTokens(words []string) string {
	var code strings.Builder
	for i, word := range words {
		followsOpening := i == 0 || slices.Contains([]string{"<", "::", "(", "["}, words[i-1])
		if !followsOpening && (isName(word) || words[i-1] == ",") {
			code.WriteByte(' ')
		}
		code.WriteString(word)
	}
	return code.String()
}
