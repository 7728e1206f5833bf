// Package yamlnode reads YAML strictly, so that every error has a file, a
// line and a cause, and nothing is dropped in silence.
package yamlnode

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"gopkg.in/yaml.v3"

	"github.com/judge/judge/internal/util/text"
)

// MaxSize is the largest YAML file that is read.
const MaxSize = 16 << 20

// Error is a fault in a user's file. Line is 0 when the whole file is at fault.
type Error struct {
	File  string
	Line  int
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Parse reads the one document of a file. The name is for messages.
func Parse(name string, r io.Reader) (Node, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxSize+1))
	if err != nil {
		return Node{}, &Error{name, 0, err.Error()}
	}
	if len(data) > MaxSize {
		return Node{}, &Error{name, 0, "the file is larger than the limit of " + text.Size(MaxSize) + "; split it"}
	}
	data = text.Decode(data)
	if len(data) <= smallFile {
		return parseAround(name, data, nil)
	}
	return parseAround(name, data, cutPieces(data, pieceSizes))
}

// parseAround reads all but the pieces, which are left until their items are used.
func parseAround(name string, data []byte, pieces []*piece) (Node, error) {
	file := &file{name: name, pieces: map[string]*piece{}}
	for _, p := range pieces {
		file.pieces[p.name] = p
	}
	var root *yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(withStandIns(data, pieces))); ; {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return Node{}, &Error{name, 1, "the file is empty"}
		case errors.Is(err, io.EOF):
			node := file.wrap(root)
			new(expansion).measure(node, root, 0)
			return node, file.err
		case err != nil:
			// The search for the error's line looks at the lines before it, so those are put back.
			return Node{}, syntaxError(name, withStandIns(data, allButTheEnd(pieces)), err)
		case isBlank(document.Content[0]):
		case root != nil:
			const cause = "a second document starts here; a file holds one, so remove the --- or move the rest"
			return Node{}, &Error{name, document.Line, cause}
		default:
			root = document.Content[0]
		}
	}
}
