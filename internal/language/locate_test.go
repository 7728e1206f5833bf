package language

import (
	"path/filepath"
	"testing"

	"github.com/judge/judge/internal/util/testenv"
)

func TestAToolThatIsKilledIsAskedAgain(t *testing.T) {
	sh := testenv.NeedTool(t, "sh")
	const killedOnce = `if [ -e "$0" ]; then echo 1.0; else : > "$0"; kill -KILL $$; fi`
	answer, err := Ask(t.Context(), nil, sh, "-c", killedOnce, filepath.Join(t.TempDir(), "tried"))
	if answer != "1.0" || err != nil {
		t.Errorf("got %q, %v", answer, err)
	}
}
