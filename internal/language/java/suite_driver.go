package java

import (
	"archive/zip"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/judge/judge/internal/language"
	"github.com/judge/judge/internal/util/cache"
)

//go:embed junit/*.java
var suiteDriverFiles embed.FS

const (
	suiteJarName = "suite.jar"
	// extensionList is where JUnit 5 looks for the extensions that every test gets.
	extensionList = "META-INF/services/org.junit.jupiter.api.extension.Extension"
	// dynamicTestContext came with JUnit 5.8, which changed the method that a Skipper must have.
	dynamicTestContext = "org/junit/jupiter/api/extension/DynamicTestInvocationContext.class"
)

// adapters names the driver's class for each version of JUnit in a kit, in the order in which they run.
func (k testKit) adapters() (names []string) {
	if slices.Contains(k.libraries, junit4) {
		names = append(names, "JUnit4Adapter")
	}
	if slices.Contains(k.libraries, junit5) {
		names = append(names, "JUnit5Adapter")
	}
	return names
}

// suppliedLibraries returns those of the course's jars that its libraries come from.
func (k testKit) suppliedLibraries() (jars []jar) {
	for _, l := range k.libraries {
		for _, found := range l.suppliedBy(k.supplied) {
			if !slices.ContainsFunc(jars, func(j jar) bool { return j.Name == found.Name }) {
				jars = append(jars, found)
			}
		}
	}
	return jars
}

// suiteDriverKey stands for the source of the driver for suites, and the libraries that it is compiled with.
func (j *jdk) suiteDriverKey(kit testKit) string {
	identity := language.Identify(j.identity+driverKey(), kit.installed...)
	parts := [][]byte{[]byte(identity), fmt.Append(nil, kit.adapters())}
	parts = append(parts, embeddedContents(suiteDriverFiles, "junit/*")...)
	for _, supplied := range kit.suppliedLibraries() {
		parts = append(parts, supplied.Data)
	}
	return cache.Key(parts...)
}

// suiteDriver returns a folder with the driver for suites, compiled for a kit's JUnit. It builds on the plain driver.
func (j *jdk) suiteDriver(ctx context.Context, key, driver string, kit testKit) (string, error) {
	return j.store.Derive(key, func(dir string) error {
		scratch, err := os.MkdirTemp(j.store.Scratch(), "junit-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		if err := os.CopyFS(scratch, suiteDriverFiles); err != nil {
			return err
		}
		jars := append([]string{filepath.Join(driver, jarName)}, kit.installed...)
		for i, supplied := range kit.suppliedLibraries() {
			path := filepath.Join(scratch, fmt.Sprintf("%d.jar", i))
			if err := os.WriteFile(path, supplied.Data, 0o600); err != nil {
				return err
			}
			jars = append(jars, path)
		}
		classes := filepath.Join(scratch, "classes")
		wanted := kit.adapters()
		if slices.Contains(kit.libraries, junit5) {
			skipper := chooseSkipper(jars)
			wanted = append(wanted, skipper)
			listing := strings.NewReader(driverPackage + "." + skipper + "\n")
			if err := cache.WriteFile(filepath.Join(classes, extensionList), listing); err != nil {
				return err
			}
		}
		if err := j.compileDriver(ctx, suiteSources(scratch, wanted), jars, classes); err != nil {
			return fmt.Errorf("cannot compile the driver for JUnit with %s: %w", j.Version(), err)
		}
		return writeJar(filepath.Join(dir, suiteJarName), classes)
	})
}

// optionalSources has the files that compile only with some versions of JUnit, each with the class that it serves.
var optionalSources = map[string]string{
	"JUnit4Adapter": "JUnit4Adapter", "JUnit4Run": "JUnit4Adapter",
	"JUnit5Adapter": "JUnit5Adapter", "Skipper": "JUnit5Adapter",
	"OldSkipper": "OldSkipper", "NewSkipper": "NewSkipper",
}

// suiteSources lists the driver's files, less those that serve a class which is not wanted.
func suiteSources(scratch string, wanted []string) (paths []string) {
	names, _ := fs.Glob(suiteDriverFiles, "junit/*.java") // the pattern is well formed
	for _, name := range names {
		served, isOptional := optionalSources[strings.TrimSuffix(filepath.Base(name), ".java")]
		if !isOptional || slices.Contains(wanted, served) {
			paths = append(paths, filepath.Join(scratch, name))
		}
	}
	return paths
}

// chooseSkipper goes by the first jar that has JUnit 5's API, as the class path does.
func chooseSkipper(jars []string) string {
	for _, path := range jars {
		if hasEntry(path, junit5.classes[0]) && !hasEntry(path, dynamicTestContext) {
			return "OldSkipper"
		}
		if hasEntry(path, dynamicTestContext) {
			break
		}
	}
	return "NewSkipper"
}

func hasEntry(jarPath, name string) bool {
	archive, err := zip.OpenReader(jarPath)
	if err != nil {
		return false // the compiler will say what is wrong with it
	}
	defer archive.Close()
	return slices.ContainsFunc(archive.File, func(f *zip.File) bool { return f.Name == name })
}
