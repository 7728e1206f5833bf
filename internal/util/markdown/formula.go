package markdown

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/maths"
)

// mostFormulaLines bounds the search for the end of a formula, which a lone dollar sign would start in vain.
const mostFormulaLines = 40

var formulaKind = ast.NewNodeKind("Formula")

// formula is TeX between single dollar signs, or between double ones if it is on display.
type formula struct {
	ast.BaseInline
	source  string
	display bool
	// start and end are its place in the Markdown, with the dollar signs.
	start, end int
}

func (*formula) Kind() ast.NodeKind { return formulaKind }

func (f *formula) Dump(source []byte, level int) { ast.DumpHelper(f, source, level, nil, nil) }

func (f *formula) tex() string {
	for n := f.Parent(); n != nil; n = n.Parent() {
		// A bar would end the cell of a table, so there it is written with a backslash.
		if n.Kind() == tables.KindTableCell {
			return strings.ReplaceAll(f.source, `\|`, "|")
		}
	}
	return f.source
}

type formulaParser struct{}

func (formulaParser) Trigger() []byte { return []byte{'$'} }

// Parse returns nil, which leaves the dollar sign as text, unless a formula starts here.
func (formulaParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, segment := block.PeekLine()
	f := &formula{start: segment.Start, display: bytes.HasPrefix(line, []byte("$$"))}
	fence := "$"
	if f.display {
		fence = "$$"
	}
	block.Advance(len(fence))
	for range mostFormulaLines {
		line, segment = block.PeekLine()
		length := indexUnescaped(line, fence)
		if length < 0 {
			f.source += string(line)
			block.AdvanceLine()
			continue
		}
		f.source += string(line[:length])
		f.end = segment.Start + length + len(fence)
		block.Advance(length + len(fence))
		reachesIntoCode := strings.Contains(f.source, "`")
		if strings.TrimSpace(f.source) == "" || reachesIntoCode {
			return nil
		}
		if !f.display && areOnlyDollars(f.source, line[length+1:]) {
			return nil
		}
		return f
	}
	return nil
}

func indexUnescaped(line []byte, fence string) int {
	for i := 0; i < len(line); i++ {
		if line[i] == '\\' {
			i++
		} else if bytes.HasPrefix(line[i:], []byte(fence)) {
			return i
		}
	}
	return -1
}

var (
	texCommand = lazy.Regexp(`\\[a-zA-Z]{2}`)
	// joinedVariable matches what stands between the dollar signs of $HOME/$USER or $a+$b.
	joinedVariable = lazy.Regexp(`^\w+[/:=+*]$`)
	variableStart  = lazy.Regexp(`^[a-zA-Z_{]`)
)

// areOnlyDollars reports whether two single dollar signs are of money or of a shell's variables, from what is between
// them and what follows.
func areOnlyDollars(between string, after []byte) bool {
	digitFollows := len(after) > 0 && '0' <= after[0] && after[0] <= '9'
	hasSpaceAtEdge := between != strings.TrimSpace(between)
	areVariables := joinedVariable().MatchString(between) && variableStart().Match(after)
	return digitFollows || areVariables || hasSpaceAtEdge && !texCommand().MatchString(between)
}

// displayParser keeps the lines from $$ to $$ in one paragraph. Otherwise one that starts with a minus would be a list.
type displayParser struct{}

func (displayParser) Trigger() []byte { return []byte{'$'} }

func (displayParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	rest, opens := bytes.CutPrefix(bytes.TrimSpace(line), []byte("$$"))
	paragraph, _, _ := bytes.Cut(reader.Source()[segment.Stop-1:], []byte("\n\n"))
	inside, _, closes := bytes.Cut(paragraph, []byte("$$"))
	reachesIntoCode := bytes.Contains(inside, []byte("`"))
	if !opens || bytes.Contains(rest, []byte("$$")) || !closes || reachesIntoCode {
		return nil, parser.NoChildren
	}
	block := ast.NewTextBlock()
	block.Lines().Append(segment.TrimLeftSpace(reader.Source()))
	reader.AdvanceToEOL()
	return block, parser.NoChildren
}

func (displayParser) Continue(block ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	block.Lines().Append(segment)
	reader.AdvanceToEOL()
	if bytes.Contains(line, []byte("$$")) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

func (displayParser) Close(ast.Node, text.Reader, parser.Context) {}
func (displayParser) CanInterruptParagraph() bool                 { return true }
func (displayParser) CanAcceptIndentedLine() bool                 { return false }

type formulaRenderer struct{}

func (formulaRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(formulaKind, renderFormula)
}

// renderFormula writes MathML, or else the source.
func renderFormula(w util.BufWriter, source []byte, n ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	f := n.(*formula)
	parsed, err := maths.Parse(f.tex())
	if err != nil {
		_, err = w.WriteString("<code>" + html.EscapeString(string(source[f.start:f.end])) + "</code>")
		return ast.WalkContinue, err
	}
	_, err = w.WriteString(parsed.MathML(f.display))
	return ast.WalkContinue, err
}
