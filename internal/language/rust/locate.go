package rust

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

// firstMinor is the first release that has edition 2021 and -Cstrip.
const firstMinor = 59

type toolchain struct {
	compiler, sysroot, release, identity string
	readable, linkFlags                  []string
}

func (t *toolchain) Version() string { return "Rust " + t.release }

func locate(ctx context.Context, _ *cache.Cache) (language.Toolchain, error) {
	command, err := exec.LookPath("rustc")
	if err != nil {
		return nil, &language.MissingError{
			Language: "Rust",
			Advice:   "there is no rustc on PATH; get it from https://rustup.rs/",
		}
	}
	t, err := inspect(ctx, command)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, &language.MissingError{
			Language: "Rust",
			Advice:   fmt.Sprintf("%s does not lead to a toolchain (%v)", command, err),
		}
	}
	return t, nil
}

// ask keeps rustup from downloading a toolchain.
func ask(ctx context.Context, args ...string) (string, error) {
	return language.Ask(ctx, []string{"RUSTUP_AUTO_INSTALL=0"}, args...)
}

func inspect(ctx context.Context, command string) (*toolchain, error) {
	sysroot, err := ask(ctx, command, "--print", "sysroot")
	if err != nil {
		return nil, err
	}
	t := &toolchain{sysroot: sysroot, compiler: filepath.Join(sysroot, "bin", "rustc")}
	version, err := ask(ctx, t.compiler, "--version", "--verbose")
	if err != nil {
		return nil, err
	}
	var minor int
	if _, err := fmt.Sscanf(version, "rustc 1.%d", &minor); err != nil || minor < firstMinor {
		return nil, fmt.Errorf("it is %.30q, and 1.%d or later is needed", version, firstMinor)
	}
	t.release = strings.Fields(version)[1]

	linker, err := exec.LookPath("/usr/bin/cc")
	if err != nil {
		if linker, err = exec.LookPath("cc"); err != nil {
			return nil, fmt.Errorf("it links with cc, so install gcc or clang: %w", err)
		}
	}
	t.linkFlags = []string{"-Clinker=" + linker}
	if minor >= 90 && strings.Contains(version, "host: x86_64-unknown-linux-gnu") {
		// The bundled linker needs /proc to find itself.
		t.linkFlags = append(t.linkFlags, "-Clinker-features=-lld")
	}
	t.identity = language.Identify(version, t.compiler, linker)

	// The sysroot may be /usr/local, whose other folders are none of a submission's business.
	lib := filepath.Join(sysroot, "lib")
	t.readable = []string{t.compiler, linker, filepath.Join(lib, "rustlib")}
	entries, err := os.ReadDir(lib)
	for _, entry := range entries {
		if strings.Contains(entry.Name(), ".so") && lib != "/usr/lib" {
			t.readable = append(t.readable, filepath.Join(lib, entry.Name()))
		}
	}
	return t, err
}
