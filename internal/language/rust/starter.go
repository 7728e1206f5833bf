package rust

import (
	"fmt"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/problem"
)

const programStarter = `%s
use std::io::BufRead;

fn main() {
    let stdin = std::io::stdin();
    #[allow(unused)]
    let mut lines = stdin.lock().lines().map(Result::unwrap);
%s}
`

func starter(p *problem.Problem, words problem.Translation) language.File {
	code := fmt.Appendf(nil, programStarter,
		language.Comment("//", language.Preface(p, words)), language.Comment("    //", language.MainTask(p, ".rs")))
	return language.File{Name: language.StarterName(p, ".rs"), Data: code}
}
