package course

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	reviewName  = "WALKTHROUGH_REVIEW.md"
	stateFolder = ".etude-course"
)

var (
	instructionsName = regexp.MustCompile(`(?i)^(?:(.*)[_-])?instructions\.md$`)
	answersName      = regexp.MustCompile(`(?i)^(.+)_answers\.py$`)
	closedName       = regexp.MustCompile(`(?i)(^|_)(solution|test)s?\.py$`)
)

// Files names a course's files, which all lie in one folder.
type Files struct {
	Instructions string `json:"instructions"`
	Answers      string `json:"answers"`
	Review       string `json:"review"`
	// Page holds the section that was shown last.
	Page string `json:"page"`

	name string
}

// Folder is where the files are.
func (f Files) Folder() string { return filepath.Dir(f.Instructions) }

func filesOf(instructions string) Files {
	folder, name := filepath.Split(instructions)
	if named := instructionsName.FindStringSubmatch(name); named != nil && named[1] != "" {
		name = named[1]
	} else {
		name = strings.TrimSuffix(name, filepath.Ext(name))
	}
	return Files{
		Instructions: instructions, Answers: filepath.Join(folder, name+"_answers.py"), Review: filepath.Join(folder, reviewName),
		Page: filepath.Join(folder, stateFolder, name+"_section.md"), name: name,
	}
}

// IsAnswers goes by the name alone.
func IsAnswers(path string) bool { return answersName.MatchString(filepath.Base(path)) }

// IsInstructions goes by the name alone.
func IsInstructions(path string) bool { return instructionsName.MatchString(filepath.Base(path)) }

// RefuseClosed is an error for a solution or a test file, under any link's name.
func RefuseClosed(path string) error {
	target, _ := filepath.EvalSymlinks(path)
	if closedName.MatchString(filepath.Base(path)) || closedName.MatchString(filepath.Base(target)) {
		return fmt.Errorf("%s is a course's solution or tests, which a walkthrough never opens", path)
	}
	return nil
}

// In lists the courses of a folder.
func In(folder string) (courses []Files) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if !entry.IsDir() && IsInstructions(entry.Name()) {
			courses = append(courses, filesOf(filepath.Join(folder, entry.Name())))
		}
	}
	return courses
}

// Locate takes any of a course's files, or a folder. Of several courses there, it takes the one last worked on.
func Locate(path string) (Files, error) {
	if err := RefuseClosed(path); err != nil {
		return Files{}, err
	}
	folder, name := filepath.Split(path)
	if filepath.Base(folder) == stateFolder {
		folder, name = filepath.Dir(filepath.Clean(folder)), strings.TrimSuffix(name, "_section.md")+"_answers.py"
	}
	info, err := os.Stat(path)
	switch named := answersName.FindStringSubmatch(name); {
	case named != nil:
		for _, files := range append(In(folder), filesOf(filepath.Join(folder, named[1]+".md"))) {
			if _, err := os.Stat(files.Instructions); err == nil && strings.EqualFold(files.name, named[1]) {
				return files, nil
			}
		}
		return Files{}, fmt.Errorf("there is no %s_instructions.md beside %s", named[1], path)
	case name == reviewName:
		return latestIn(folder)
	case err != nil:
		return Files{}, err
	case info.IsDir():
		return latestIn(path)
	case info.Mode().IsRegular() && strings.EqualFold(filepath.Ext(name), ".md"):
		return filesOf(path), nil
	}
	return Files{}, fmt.Errorf("%s is no part of a course; name its NAME_instructions.md or NAME_answers.py", path)
}

func latestIn(folder string) (latest Files, err error) {
	courses := In(folder)
	if len(courses) == 1 {
		return courses[0], nil
	}
	var newest os.FileInfo
	for _, files := range courses {
		if info, err := os.Stat(files.statePath()); err == nil && (newest == nil || info.ModTime().After(newest.ModTime())) {
			latest, newest = files, info
		}
	}
	if newest == nil {
		err = fmt.Errorf("%s holds %d files named NAME_instructions.md; say which file is the course", folder, len(courses))
	}
	return latest, err
}

// Environment finds the virtual environment of a course folder: in it, or in a folder above it
// within its repository, or else the active one.
func Environment(folder string) string {
	home, _ := os.UserHomeDir()
	for range 4 {
		if info, err := os.Stat(folder); err != nil || info.Mode()&os.ModeSticky != 0 || folder == home {
			break // anyone may write to a sticky folder
		}
		for _, name := range []string{".venv", "venv", "env", ".conda"} {
			if exists(filepath.Join(folder, name, "bin", "python")) {
				return filepath.Join(folder, name)
			}
		}
		if exists(filepath.Join(folder, ".git")) {
			break
		}
		folder = filepath.Dir(folder)
	}
	if active := os.Getenv("VIRTUAL_ENV"); filepath.IsAbs(active) {
		return active
	}
	return ""
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
