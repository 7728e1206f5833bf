// Package markdown shows the Markdown of statements, with tables, mathematics and images, on a page or in a terminal.
package markdown

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/judge/judge/internal/util/lazy"
	"github.com/judge/judge/internal/util/maths"
)

// converter has no parsers for HTML, so that list<int> in a sentence stays as text and is not dropped.
var converter = sync.OnceValue(func() goldmark.Markdown {
	without := func(all []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
		return slices.DeleteFunc(all, func(p util.PrioritizedValue) bool {
			return reflect.TypeOf(p.Value) == reflect.TypeOf(unwanted)
		})
	}
	const early = 50
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithBlockParsers(util.Prioritized(displayParser{}, early)),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithInlineParsers(util.Prioritized(formulaParser{}, early)),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(tables),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(formulaRenderer{}, early))),
	)
})

func parse(source string) ast.Node { return converter().Parser().Parse(text.NewReader([]byte(source))) }

// all returns the nodes of one type, in the order of the source.
func all[T ast.Node](document ast.Node) []T {
	var found []T
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		wanted, isWanted := n.(T)
		if entering && isWanted {
			found = append(found, wanted)
		}
		return ast.WalkContinue, nil // so the walk cannot fail
	})
	return found
}

// Images returns where each image is, as the source has it.
func Images(source string) []string {
	var places []string
	for _, image := range all[*ast.Image](parse(source)) {
		places = append(places, string(image.Destination))
	}
	return places
}

// HTML converts Markdown for a page. Addresses has the address of each of the Images that can be shown.
// In place of any other comes a link with its description, since a page loads nothing from elsewhere.
func HTML(source string, addresses map[string]string) string {
	document := parse(source)
	for _, image := range all[*ast.Image](document) {
		address, isKnown := addresses[string(image.Destination)]
		if isKnown {
			image.Destination = []byte(address)
		} else if !IsInline(string(image.Destination)) {
			describe(image)
		}
	}
	var html strings.Builder
	_ = converter().Renderer().Render(&html, []byte(source), document) // a strings.Builder cannot fail
	return html.String()
}

// IsInline reports whether the place of an image holds the image itself.
func IsInline(place string) bool { return strings.HasPrefix(place, "data:image/") }

// IsRemote reports whether the place of an image is on the web.
func IsRemote(place string) bool {
	return strings.HasPrefix(place, "https://") || strings.HasPrefix(place, "http://")
}

// describe replaces an image by words.
func describe(image *ast.Image) {
	var words ast.Node = ast.NewEmphasis(1)
	if IsRemote(string(image.Destination)) {
		link := ast.NewLink()
		link.Destination = image.Destination
		words = link
	}
	words.AppendChild(words, ast.NewString([]byte("Image: ")))
	if !image.HasChildren() {
		words.AppendChild(words, ast.NewString(image.Destination))
	}
	for image.HasChildren() {
		words.AppendChild(words, image.FirstChild())
	}
	image.Parent().ReplaceChild(image.Parent(), image, words)
}

// Readable returns Markdown for a terminal. It stays as it is, but with its mathematics and images as plain text,
// and with no backslash before a dollar sign.
func Readable(source string) string {
	document := parse(source)
	changes := slices.Concat(escapedDollars(document, source), namedImages(document, source))
	for _, f := range all[*formula](document) {
		parsed, err := maths.Parse(f.tex())
		if err == nil {
			changes = append(changes, change{f.start, f.end, parsed.Text()})
		}
	}
	slices.SortStableFunc(changes, func(a, b change) int { return a.start - b.start })
	var readable strings.Builder
	done := 0
	for _, c := range changes {
		if c.start < done {
			continue
		}
		readable.WriteString(source[done:c.start])
		readable.WriteString(c.text)
		done = c.end
	}
	return readable.String() + source[done:]
}

// change puts text in the place of a part of the source.
type change struct {
	start, end int
	text       string
}

var imageSource = lazy.Regexp(`^!\[([^\]]*)\]\((?:<[^>]*>)?[^)]*\)`)

// namedImages puts the description and the file's name in the place of each image.
func namedImages(document ast.Node, source string) []change {
	var changes []change
	for _, image := range all[*ast.Image](document) {
		start := max(0, image.Pos())
		found := imageSource().FindStringSubmatch(source[start:])
		if found == nil {
			continue
		}
		words := found[1]
		place := string(image.Destination)
		if !IsInline(place) {
			words = strings.TrimSpace(words + " (" + place + ")")
		}
		changes = append(changes, change{start, start + len(found[0]), "[Image: " + words + "]"})
	}
	return changes
}

// escapedDollars finds each \$ that is outside code and formulas.
func escapedDollars(document ast.Node, source string) []change {
	var changes []change
	for _, words := range all[*ast.Text](document) {
		if words.IsRaw() {
			continue
		}
		for i := words.Segment.Start; i < words.Segment.Stop; i++ {
			if strings.HasPrefix(source[i:], `\$`) {
				changes = append(changes, change{i, i + 2, "$"})
			}
			if source[i] == '\\' {
				i++ // what follows is escaped, even another backslash
			}
		}
	}
	return changes
}
