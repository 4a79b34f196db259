package coach

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync"

	"github.com/etude-lsp/etude-lsp/coach/internal/course"
	"github.com/etude-lsp/etude-lsp/coach/internal/textfile"
	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
)

// CourseFlags are the arguments that only the course commands take.
type CourseFlags struct {
	// Resident says that the caller outlives the command, and that a kernel is to last as long as it does.
	Resident bool `json:"-"`

	Section int     `json:"section"`
	Fold    int     `json:"fold"`
	Cell    int     `json:"cell"`
	All     bool    `json:"all"`
	Above   bool    `json:"above"`
	Timeout float64 `json:"timeout"`
	Answers string  `json:"answers"`
	Fix     string  `json:"fix"`
	Action  string  `json:"action"`
}

type walkMemory struct {
	mu sync.Mutex // guards the fields below
	// parsed is the course last read, from the text source. It spares each keystroke a parse.
	parsed *course.Course
	source string
	// holds are on kernels, by their ids.
	holds map[string]io.Closer
}

func (m *walkMemory) parse(source string) (parsed *course.Course, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.parsed == nil || m.source != source {
		m.parsed, err = course.Parse(source)
		m.source = source
	}
	return m.parsed, err
}

// A walk is one command's view of a course.
type walk struct {
	*Coach
	request Request
	files   course.Files
	course  *course.Course
	// state is nil before the start.
	state   *course.State
	answers *course.Answers
	// edited are the editor's buffers that this command has changed.
	edited []string
}

func (c *Coach) openCourse(request Request) (w *walk, err error) {
	w = &walk{Coach: c, request: request}
	if w.files, err = course.Locate(cmp.Or(request.File, request.Folder, ".")); err != nil {
		return nil, err
	}
	file, err := w.read(w.files.Instructions)
	if err != nil {
		return nil, err
	}
	if w.course, err = c.walks.parse(file.text()); err != nil {
		return nil, fmt.Errorf("%s: %w", w.files.Instructions, err)
	}
	if len(w.course.Sections) == 0 {
		return nil, fmt.Errorf("%s is empty", w.files.Instructions)
	}
	return w, nil
}

func (w *walk) load() (err error) {
	if w.state, err = w.files.State(); err == nil {
		w.answers, err = w.readAnswers(w.files.Answers)
	}
	return err
}

func (w *walk) readAnswers(path string) (*course.Answers, error) {
	file, err := w.read(path)
	if err != nil {
		return nil, err
	}
	answers, err := w.course.ReadAnswers(file.text())
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return answers, nil
}

// resumeCourse is for a walkthrough that has been started.
func (c *Coach) resumeCourse(request Request) (*walk, error) {
	w, err := c.openCourse(request)
	if err != nil {
		return nil, err
	}
	if w.files.Revision() == "" {
		return nil, refusal("This walkthrough has not been started; `etude-lsp course start %s` does that.", w.files.Instructions)
	}
	return w, w.load()
}

// change does some work under the folder's lock, on the files as they then are, and saves the state.
func (w *walk) change(work func() error) error {
	unlock, err := w.files.Lock()
	if err != nil {
		return err
	}
	defer unlock()
	if err := w.load(); err != nil {
		return err
	}
	w.state = cmp.Or(w.state, &course.State{})
	if err := work(); err != nil {
		return err
	}
	return w.files.Save(w.state, w.now())
}

// current falls back on the answers file when a new edition has renamed the section.
func (w *walk) current() *course.Section {
	if section := w.course.Labelled(w.state.Current); section != nil {
		return section
	}
	return w.reached()
}

func (w *walk) reached() *course.Section {
	if section := w.course.Labelled(w.state.Reached); section != nil {
		return section
	}
	return cmp.Or(w.answers.Furthest(), w.course.Stop(1))
}

// asked is the section that the request names, by its number or by a line of the answers, or else the current one.
func (w *walk) asked() (*course.Section, error) {
	if number := w.request.Section; number < 0 || number > len(w.course.Sections) {
		return nil, fmt.Errorf("there is no section %d; the course has %d", number, len(w.course.Sections))
	} else if number > 0 {
		return w.course.Stop(number), nil
	}
	if cell := w.answers.At(w.request.Line); cell != nil && cell.Section != nil {
		return cell.Section, nil
	}
	return w.current(), nil
}

func (w *walk) read(path string) (document, error) {
	if err := course.RefuseClosed(path); err != nil {
		return document{}, err
	}
	return w.request.read(path)
}

// rewrite changes one of the learner's files. edit gets its bytes without a byte-order mark.
func (w *walk) rewrite(path string, edit func(raw string) (string, error)) error {
	file, err := w.read(path)
	if err != nil {
		return err
	}
	if filepath.Dir(workspace.RealPath(path)) != workspace.RealPath(w.files.Folder()) { // a link that came with the course could lead anywhere
		if err := w.requireCourseTrust(w.files.Folder(), false); err != nil {
			return fmt.Errorf("%s is a link out of the course's folder. %w", path, err)
		}
	}
	if strings.Contains(file.raw, "\x00") {
		return fmt.Errorf("%s is not UTF-8, so nothing was added to it; save it as UTF-8", path)
	}
	old := strings.TrimPrefix(file.raw, "\uFEFF")
	text, err := edit(old)
	if err = cmp.Or(err, textfile.CheckSize(path, text)); err != nil || text == old {
		return err
	}
	if w.request.editsBuffer(file) {
		w.edited = append(w.edited, file.buffer)
		return w.request.write(file, text)
	}
	if saved, _ := textfile.Read(path); file.buffer != "" && saved != file.text() {
		return refusal("Save %s first: this editor does not let the server add to it.", filepath.Base(path))
	}
	return w.request.write(file, strings.TrimSuffix(file.raw, old)+text)
}

func (w *walk) appendToAnswers(addition string) error {
	var whole string
	err := w.rewrite(w.files.Answers, func(raw string) (string, error) {
		whole = raw + textfile.WithLineEndsOf(raw, addition)
		return whole, nil
	})
	if err == nil {
		w.answers, err = w.course.ReadAnswers(textfile.Clean(whole))
	}
	return err
}
