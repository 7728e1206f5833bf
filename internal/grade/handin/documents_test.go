package handin

import (
	"testing"

	"github.com/judge/judge/internal/problem"
)

var essay = &problem.Problem{ID: "essay", RubricOnly: true}

func TestAnyFileIsTakenForAMarker(t *testing.T) {
	download := tree{"ab12/thoughts.pdf": "%PDF", "ab12/plot.png": "PNG", "cd34.md": "# Mine", "README.md": "Hand-ins"}
	expect(t, download.folder(t), Options{Problems: []*problem.Problem{essay}},
		"ab12 | hand-in[plot.png thoughts.pdf]",
		"cd34 | cd34.md",
		"README.md is not a hand-in, and was left out")
}

func TestAnEssayBesideAProgram(t *testing.T) {
	download := tree{
		"ab12/main.py": "print(1)", "ab12/Essay.txt": "Words", "cd34/thoughts.pdf": "%PDF", "ef56/echo.py": "print(1)",
	}
	expect(t, download.folder(t), Options{Problems: []*problem.Problem{stdin[0], essay}},
		"ab12 | main.py | Essay.txt | echo: took main.py, the only program left",
		"cd34 | - | thoughts.pdf | no file for echo | essay: took thoughts.pdf, since no file is named for it",
		"ef56 | echo.py | - | no file for essay")
}
