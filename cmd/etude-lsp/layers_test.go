package main

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

const ours = `"github.com/etude-lsp/etude-lsp/`

// forbidden says what the source under each folder never contains. docs/architecture.md says why.
var forbidden = map[string]string{
	"cmd":                     ours + `(analysis|runner)|exec\.Command`,
	"lsp":                     ours + `(cmd|analysis|runner|lsp/internal/lsptest)|exec\.Command`,
	"coach":                   ours + `(cmd|lsp)|"go\.lsp\.dev|exec\.Command`,
	"coach/internal/course":   `time\.Now`,
	"coach/internal/diary":    `time\.Now`,
	"coach/internal/drill":    ours + `runner`,
	"coach/internal/bank":     ours + `runner`,
	"coach/internal/gate":     ours,
	"coach/internal/grade":    ours + `coach/internal/(journal|progress|workspace)`,
	"coach/internal/journal":  `time\.Now`,
	"coach/internal/progress": `time\.Now|"os"`,
	"coach/internal/roadmap":  `time\.Now|"os"`,
	"coach/internal/route":    `time\.Now|"os"|/rand`,
	"coach/internal/report":   `time\.Now|"os"`,
	"coach/internal/schedule": `time\.Now|` + ours,
	"analysis":                ours + `(cmd|lsp|coach|runner)|"os"|"os/|"net`,
	"internal":                ours + `(cmd|lsp|coach|analysis|runner)`,
	"runner":                  ours + `(cmd|lsp|coach|analysis)`,
}

func TestImportsPointDown(t *testing.T) {
	root := os.DirFS("../..")
	for folder, pattern := range forbidden {
		err := fs.WalkDir(root, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
				return err
			}
			source, err := fs.ReadFile(root, name)
			if found := regexp.MustCompile(pattern).Find(source); found != nil {
				t.Errorf("%s holds %s", name, found)
			}
			if strings.Contains(string(source), "google/renameio") && !strings.HasSuffix(name, "_unix.go") {
				t.Errorf("%s uses renameio, which does not build for Windows; use textfile.Replace", name)
			}
			return err
		})
		if err != nil {
			t.Error(err)
		}
	}
}
