package kattis

import (
	"slices"
	"testing"
)

func TestLaTeX(t *testing.T) {
	for _, test := range []struct{ source, want string }{
		{
			"a % note\nb 5\\% \\(x_1 \\le \\constant{n}\\) $a--b$",
			"a b 5% $x_1 \\le 9$ $a--b$",
		},
		{
			"\\section*{Input}\n  ``a''---{\\bf b} \\texttt{--x\\_y} \\verb|%|",
			"## Input\n\n“a”—**b** `--x_y` `%`",
		},
		{
			"\\begin{enumerate}\\item a\\begin{itemize}\\item b\\end{itemize}\\end{enumerate}",
			"1. a\n   \n   - b",
		},
		{
			"\\begin{tabular}{|l|l|}\\hline a & b \\\\ \\hline 1 & $2$ \\\\\\hline\\end{tabular}",
			"| a | b |\n|---|---|\n| 1 | $2$ |",
		},
		{
			"\\begin{verbatim}\n  50% \\x\n\\end{verbatim}",
			"```\n  50% \\x\n```",
		},
		{
			"G\\\"odel \\href{u}{it}",
			"Gödel [it](u)",
		},
	} {
		d := convertLaTeX(test.source, map[string]string{"n": "9"})
		if d.body != test.want || d.unknown != nil {
			t.Errorf("%q: got %q and %q, want %q", test.source, d.body, d.unknown, test.want)
		}
	}
}

func TestUnknownLaTeXIsKeptAndNamed(t *testing.T) {
	d := convertLaTeX(`\problemname{T} \mine{x} {\begin{odd}y`, nil)
	if d.title != "T" || d.body != "\\mine{x}\n\ny" || !slices.Equal(d.unknown, []string{`\mine`, `\begin{odd}`}) {
		t.Errorf("got %+v", d)
	}
}

func TestNoTextIsDropped(t *testing.T) {
	for source, want := range map[string]string{
		`\texttt A or \textbf ö, \emph\ldots`:             "`A` or **ö**, *…*",
		"\\texttt % note\n{A} \\textbf $x$":               "`A` **$x$**",
		`\texttt[1] \section A`:                           "`[`1]\n\n## A",
		`a\textbf{ b }c{\tt d }e\emph{ }f`:                "a **b** c`d` e f",
		`a\\[2mm]b\\[1, 2]`:                               "a\n\nb\n\n[1, 2]",
		`\begin{verbatim}[1]\end{verbatim}`:               "```\n[1]\n```",
		`\begin{center}[1]\end{center}`:                   "[1]",
		`\ldots* \c c \'\i{} p\aa g`:                      `…\* ç í påg`,
		`<name> \_a\_ a\_b \texttt{<b> \_ \#}`:            "\\<name> _a\\_ a_b `<b> _ #`",
		"\\verb|`| \\texttt{\\textbackslash*}":            "`` ` `` `\\*`",
		`\begin{tabular}{ll}a\\b&c\end{tabular}`:          "| a |  |\n|---|---|\n| b | c |",
		`\begin{itemize}\item[a]b\item[c] d\end{itemize}`: "- a b\n- c d",
	} {
		if d := convertLaTeX(source, nil); d.body != want || d.unknown != nil {
			t.Errorf("%s: got %q and %q, want %q", source, d.body, d.unknown, want)
		}
	}
}
