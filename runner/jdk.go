package runner

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

//go:embed harness/jvm/etude/*.java
var jvmHarness embed.FS

const (
	oldestJava = 17
	jdkRemedy  = "install a JDK, version 17 or newer, and put its java first on PATH"
)

// A jdk runs both Java and Kotlin, and compiles their harness.
type jdk struct{ java, javac, version string }

func findJDK(ctx context.Context) (jdk, error) {
	found, err := exec.LookPath("java")
	if err != nil {
		return jdk{}, errors.New("java is not on PATH: " + jdkRemedy)
	}
	// Runs go straight to the JDK, since a version manager's shim is slow.
	settings, err := Ask(ctx, found, "-XshowSettings:properties", "-version")
	home, version := jvmProperty(settings, "java.home"), jvmProperty(settings, "java.version")
	var feature int
	if _, unread := fmt.Sscanf(version, "%d", &feature); err != nil || unread != nil {
		return jdk{}, fmt.Errorf("%s does not work (%s): %s", found, lastLine(settings), jdkRemedy)
	}
	if feature < oldestJava {
		return jdk{}, fmt.Errorf("%s is Java %s: %s", found, version, jdkRemedy)
	}
	javac, err := exec.LookPath(filepath.Join(home, "bin", "javac"))
	if err != nil {
		return jdk{}, fmt.Errorf("%s is a Java runtime without a compiler: %s", found, jdkRemedy)
	}
	return jdk{filepath.Join(home, "bin", "java"+filepath.Ext(javac)), javac, version}, nil
}

// jvmProperty reads a value from what -XshowSettings:properties prints.
func jvmProperty(settings, name string) string {
	_, rest, _ := strings.Cut(settings, " "+name+" = ")
	value, _, _ := strings.Cut(rest, "\n")
	return strings.TrimSpace(value)
}

// harness returns the class path of the compiled harness.
func (j jdk) harness(ctx context.Context) (string, error) {
	sources := embedded(jvmHarness, "", "harness/jvm/etude/*.java")
	folder, err := Cached("jvm", fmt.Sprint(j.javac, j.version, sources), func(folder string) error {
		if err := writeFiles(folder, sources); err != nil {
			return err
		}
		argv := append([]string{j.javac, "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData", "-proc:none", "-d", "classes"}, slices.Sorted(maps.Keys(sources))...)
		output, succeeded, err := runTool(ctx, folder, []string{"LANG=C.UTF-8"}, argv...)
		if err == nil && !succeeded {
			err = fmt.Errorf("%s does not work (%s): %s", j.javac, firstLine(output), jdkRemedy)
		}
		return err
	})
	return filepath.Join(folder, "classes"), err
}

// command starts a JVM that favours a quick start over peak speed.
func (j jdk) command(classPath []string, arguments ...string) []string {
	return append([]string{
		j.java, "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData",
		"-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable",
		"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8",
		"-Duser.language=en", "-Duser.country=US", "-Duser.home=.", "-Djava.io.tmpdir=.",
		"-cp", joinClassPath(classPath...),
	}, arguments...)
}

// residentJVMOptions ends the command line of ResidentCompiler.java.
func residentJVMOptions(heapMiB int, arguments ...string) []string {
	return append([]string{
		fmt.Sprintf("-Xmx%dm", heapMiB), "-Xss8m", "-XX:ReservedCodeCacheSize=128m",
		// Room for one compile's objects to die young.
		fmt.Sprintf("-Xms%dm", heapMiB/2), fmt.Sprintf("-Xmn%dm", heapMiB/3), "-XX:SurvivorRatio=2",
		// Up to speed within the first few compiles.
		"-XX:CompileThresholdScaling=0.1",
		"etude.ResidentCompiler",
	}, arguments...)
}

func joinClassPath(entries ...string) string {
	return strings.Join(entries, string(os.PathListSeparator))
}

var packagePattern = regexp.MustCompile(`(?m)^\s*package\s+([\pL\pN_.]+)`)

// inPackageOf qualifies a class's name with the package that a source declares, if any.
func inPackageOf(source, class string) string {
	if match := packagePattern.FindStringSubmatch(source); match != nil {
		return match[1] + "." + class
	}
	return class
}
