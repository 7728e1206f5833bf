package feedbackfile

import (
	"encoding/json"
	"html"
	"io"
	"strconv"
	"strings"

	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/text/encoding/charmap"
)

// writeNotebook writes a Jupyter notebook with the text as a block of code in one Markdown cell.
func writeNotebook(w io.Writer, page []byte) error {
	cell := map[string]any{"cell_type": "markdown", "metadata": struct{}{}, "source": prefixed("    ", page)}
	notebook := map[string]any{"nbformat": 4, "nbformat_minor": 4, "metadata": struct{}{}, "cells": []any{cell}}
	return json.NewEncoder(w).Encode(notebook)
}

// These are the parts of the smallest Word document.
const (
	wordSchemas = "http://schemas.openxmlformats.org/"
	wordTypes   = `<Types xmlns="` + wordSchemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Override PartName="/word/document.xml" ` +
		`ContentType="application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>`
	wordRelationships = `<Relationships xmlns="` + wordSchemas + `package/2006/relationships">` +
		`<Relationship Id="r1" Type="` + wordSchemas + `officeDocument/2006/relationships/officeDocument" ` +
		`Target="word/document.xml"/></Relationships>`
	wordLineStart = `<w:p><w:r><w:rPr><w:rFonts w:ascii="Courier New" w:hAnsi="Courier New"/></w:rPr>` +
		`<w:t xml:space="preserve">`
)

func writeWord(w io.Writer, page []byte) error {
	var document strings.Builder
	document.WriteString(`<w:document xmlns:w="` + wordSchemas + `wordprocessingml/2006/main"><w:body>`)
	for _, line := range plainLines(page) {
		document.WriteString(wordLineStart + html.EscapeString(line) + `</w:t></w:r></w:p>`)
	}
	document.WriteString(`</w:body></w:document>`)
	return zipEntries(w,
		entry{"[Content_Types].xml", wordTypes},
		entry{"_rels/.rels", wordRelationships},
		entry{"word/document.xml", document.String()},
	)
}

// writePDF sets the text in Courier, which every reader has, but only with the characters of Windows-1252.
func writePDF(w io.Writer, page []byte) error {
	const fontSize, lineHeight = 9, 12 // in points
	document := fpdf.New("portrait", "pt", "A4", "")
	document.SetCreationDate(FixedDate)
	document.SetModificationDate(FixedDate)
	document.SetFont("Courier", "", fontSize)
	document.AddPage()
	for _, line := range plainLines(page) {
		document.MultiCell(0, lineHeight, inWindows1252(line), "", "L", false)
	}
	return document.Output(w)
}

// inWindows1252 encodes a line. A tab, or a character that the code page lacks, is spelled out, as in \u0416.
func inWindows1252(line string) string {
	var encoded []byte
	for _, r := range line {
		b, exists := charmap.Windows1252.EncodeRune(r)
		if exists && r != '\t' {
			encoded = append(encoded, b)
		} else {
			encoded = append(encoded, strings.Trim(strconv.QuoteRuneToASCII(r), "'")...)
		}
	}
	return string(encoded)
}
