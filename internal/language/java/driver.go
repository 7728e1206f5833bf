package java

import (
	"archive/zip"
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

//go:embed driver/*.java driver/MANIFEST.MF
var driverFiles embed.FS

const (
	driverPackage   = "judge_driver"
	jarName         = "driver.jar"
	compilerArchive = "compiler.jsa"
	runArchive      = "run.jsa"
	// rehearsal is the program whose compile and run decide what the archives hold.
	rehearsal = "Rehearsal.java"
)

var driverKey = sync.OnceValue(func() string {
	contents := [][]byte{[]byte(strings.Join(compilerOptions, " "))}
	return cache.Key(append(contents, embeddedContents(driverFiles, "driver/*")...)...)
})

func embeddedContents(files embed.FS, pattern string) (contents [][]byte) {
	names, _ := fs.Glob(files, pattern)
	for _, name := range names {
		data, _ := files.ReadFile(name)
		contents = append(contents, data)
	}
	return contents
}

// driver returns a folder with the compiled driver and the class-data archives.
func (j *jdk) driver(ctx context.Context) (string, error) {
	return j.store.Derive(j.identity+driverKey(), func(dir string) error {
		scratch, err := os.MkdirTemp(j.store.Scratch(), "java-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		if err := os.CopyFS(scratch, driverFiles); err != nil {
			return err
		}
		sources := filepath.Join(scratch, "driver")
		if err := j.makeJar(ctx, dir, sources); err != nil {
			return fmt.Errorf("cannot compile the driver with %s: %w", j.Version(), err)
		}
		_ = j.makeArchives(ctx, dir, sources) // they only save time
		return ctx.Err()
	})
}

func (j *jdk) makeJar(ctx context.Context, dir, sources string) error {
	classes := filepath.Join(sources, "classes")
	var paths []string
	names, _ := fs.Glob(driverFiles, "driver/*.java")
	for _, name := range names {
		name = filepath.Base(name)
		if name != rehearsal {
			paths = append(paths, filepath.Join(sources, name))
		}
	}
	if err := j.compileDriver(ctx, paths, nil, classes); err != nil {
		return err
	}
	manifest := filepath.Join(classes, "META-INF", "MANIFEST.MF")
	if err := cache.CopyFile(manifest, driverFiles, "driver/MANIFEST.MF"); err != nil {
		return err
	}
	return writeJar(filepath.Join(dir, jarName), classes)
}

// compileDriver compiles our own source into a folder of classes. It runs outside the sandbox, so the compiler must
// take neither source nor plug-ins from the jars, which may be a course's.
func (j *jdk) compileDriver(ctx context.Context, sources, jars []string, classes string) error {
	command := []string{
		j.tool("javac"), "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData",
		"-proc:none", "-processorpath", classes, "-sourcepath", classes, "-encoding", "UTF-8", inlineStrings,
		"-cp", classPath(append([]string{classes}, jars...)), "-d", classes,
	}
	_, err := language.Ask(ctx, plainEnv, append(command, sources...)...)
	return err
}

func writeJar(target, classes string) error {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	if err := errors.Join(writer.AddFS(os.DirFS(classes)), writer.Close()); err != nil {
		return err
	}
	return cache.WriteFile(target, &packed)
}

func (j *jdk) makeArchives(ctx context.Context, dir, sources string) error {
	listing := strings.NewReader("own\t" + rehearsal + "\tRehearsal\n")
	if err := cache.WriteFile(filepath.Join(sources, sourceList), listing); err != nil {
		return err
	}
	return errors.Join(
		j.archive(ctx, filepath.Join(dir, compilerArchive), sources, compileArgs(dir, sources, sources, "main")),
		j.archive(ctx, filepath.Join(dir, runArchive), sources, runArgs(dir, sources, "main")))
}

// archive saves the JDK's classes that a command loads. It leaves out the
// driver's, which would tie it to a class path that no sandbox has.
func (j *jdk) archive(ctx context.Context, target, scratch string, args []string) error {
	list := filepath.Join(scratch, "classes.txt")
	partial := filepath.Join(scratch, "partial.jsa")
	command := slices.Concat([]string{j.tool("java"), "-XX:DumpLoadedClassList=" + list}, compilerOptions, args)
	if _, err := language.Ask(ctx, plainEnv, command...); err != nil {
		return err
	}
	loaded, err := os.ReadFile(list)
	if err != nil {
		return err
	}
	var kept bytes.Buffer
	for line := range strings.Lines(string(loaded)) {
		if !strings.Contains(line, driverPackage) && !strings.Contains(line, "Rehearsal") {
			kept.WriteString(line)
		}
	}
	if err := os.WriteFile(list, kept.Bytes(), 0o600); err != nil {
		return err
	}
	if _, err := language.Ask(ctx, plainEnv, j.tool("java"), "-Xshare:dump", "-Xmx256m", "-XX:-UsePerfData",
		"-XX:SharedClassListFile="+list, "-XX:SharedArchiveFile="+partial); err != nil {
		return err
	}
	return os.Rename(partial, target)
}

// sharing returns the options that use an archive, if it could be made.
func sharing(driver, archive string) []string {
	if _, err := os.Stat(filepath.Join(driver, archive)); err != nil {
		return nil
	}
	// An archive that is moved at each start takes longer, and is no longer shared between processes.
	return []string{"-Xshare:auto", "-XX:SharedArchiveFile={driver}/" + archive, "-XX:ArchiveRelocationMode=0"}
}
