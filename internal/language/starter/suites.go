package starter

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
	"github.com/judge/judge/internal/util/text"
)

// forSuites returns a file that is empty but for what its language demands. Only the tests know what it must define.
func forSuites(p *problem.Problem, l *language.Language, usualName string) language.File {
	name := cmp.Or(p.Solution, usualName)
	// Java reads an escape such as \u000a even in a comment.
	note := strings.ReplaceAll("Write your solution here. For the statement, run: judge show "+p.ID, `\`, "/")
	var source string
	switch l.ID {
	case "python":
		source = language.Comment("#", note)
	case "go":
		own := strings.TrimSuffix(testsPackage(p, l, path.Dir(name)), "_test")
		source = "package " + cmp.Or(own, "main") + "\n\n" + language.Comment("//", note)
	case "java":
		if own := javaPackage(p, l, path.Dir(name)); own != "" {
			source = "package " + own + ";\n\n"
		}
		class := strings.TrimSuffix(path.Base(name), path.Ext(name))
		source += "public class " + class + " {\n" + language.Comment("    //", note) + "}\n"
	default:
		source = language.Comment("//", note)
	}
	return language.File{Name: name, Data: []byte(source)}
}

// javaPackage takes the package from the solution's folder. In a flat layout it is that of the tests.
func javaPackage(p *problem.Problem, l *language.Language, folder string) string {
	if folder == "." {
		return testsPackage(p, l, folder)
	}
	folder += "/"
	for _, root := range []string{"src/", "main/java/"} {
		folder = strings.TrimPrefix(folder, root)
	}
	return strings.ReplaceAll(strings.TrimSuffix(folder, "/"), "/", ".")
}

// testsPackage returns the package that the suites' Go or Java files in a folder declare, or "".
func testsPackage(p *problem.Problem, l *language.Language, folder string) string {
	comments := regexp.MustCompile(`(?s)/\*.*?\*/|//[^\n]*`)
	clause := regexp.MustCompile(`^\s*package\s+([\pL\pN_.]+)`)
	for _, suite := range p.Suites {
		for _, file := range suite.Files {
			if !l.Owns(file.Name) || path.Dir(file.Name) != folder {
				continue
			}
			data, _ := file.Data.Bytes() // judging reports a file that cannot be read
			if match := clause.FindSubmatch(comments.ReplaceAll(text.Decode(data), []byte(" "))); match != nil {
				return string(match[1])
			}
		}
	}
	return ""
}
