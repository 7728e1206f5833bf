package web

import (
	"html/template"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"
)

// converter has no parsers for HTML, so that list<int> in a sentence stays as text and is not dropped.
var converter = sync.OnceValue(func() goldmark.Markdown {
	without := func(all []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
		return slices.DeleteFunc(all, func(p util.PrioritizedValue) bool {
			return reflect.TypeOf(p.Value) == reflect.TypeOf(unwanted)
		})
	}
	tables := extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	return goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
			parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		)),
		goldmark.WithExtensions(tables),
	)
})

func markdown(source string) template.HTML {
	var html strings.Builder
	_ = converter().Convert([]byte(source), &html) // a strings.Builder cannot fail
	return template.HTML(html.String())
}
