package release_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A home is an empty one, whose PATH has only its own .local/bin, the tools that it is given, and the system's.
type home struct {
	shell
	prefix string
}

func newHome(t *testing.T, name string, tools map[string]string) home {
	folder, toolFolder := filepath.Join(t.TempDir(), name), t.TempDir()
	succeed(t, os.MkdirAll(filepath.Join(folder, ".local/share"), 0o700))
	for tool, path := range tools {
		succeed(t, os.Symlink(path, filepath.Join(toolFolder, tool)))
	}
	prefix := filepath.Join(folder, ".local")
	return home{shell{t, folder, []string{"HOME=" + folder, "PATH=" + prefix + "/bin:" + toolFolder + ":/usr/bin:/bin", "LANG=C.UTF-8"}}, prefix}
}

func succeed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// clone commits the working tree to a new repository, and clones that by its URL.
func clone(t *testing.T) (checkout string) {
	origin, checkout := filepath.Join(t.TempDir(), "origin.git"), filepath.Join(t.TempDir(), "etude-lsp")
	git := shell{t, repository, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GIT_CONFIG_NOSYSTEM=1"}}
	git.run("git", "init", "--bare", origin)
	git.run("git", "--git-dir", origin, "--work-tree", ".", "add", "--all")
	git.run("git", "--git-dir", origin, "--work-tree", ".", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "--message", "All")
	git.run("git", "clone", "file://"+origin, checkout)
	return checkout
}

func TestInstall(t *testing.T) {
	needNodeModules(t)
	need(t, "git")
	// A version manager's shim may not work once HOME is changed.
	python := shell{t, ".", os.Environ()}.run(need(t, "python3"), "-c", "import sys; print(sys.executable, end='')")
	tools := map[string]string{"python3": python, "nvim": need(t, "nvim"), "node": need(t, "node")}
	codeServer := need(t, "code-server")
	fromClone, fromArchive := newHome(t, "O'Neil 练习", tools), newHome(t, "home", tools)

	// The build has this machine's caches and npm packages, so that it fetches nothing and compiles no grammar.
	checkout := clone(t)
	packages, err := filepath.Abs(filepath.Join(repository, "editors/vscode/node_modules"))
	succeed(t, err)
	succeed(t, os.Symlink(packages, filepath.Join(checkout, "editors/vscode/node_modules")))
	shell{t, checkout, os.Environ()}.run("make", "--assume-old=editors/vscode/node_modules", "install", "dist", "PREFIX="+fromClone.prefix)
	archives, _ := filepath.Glob(filepath.Join(checkout, "dist", "etude-lsp-*.tar.gz"))
	if len(archives) != 1 {
		t.Fatalf("the archives are %v", archives)
	}
	fromArchive.run("tar", "-xzf", archives[0], "-C", fromArchive.prefix, "--strip-components=1")
	succeed(t, os.RemoveAll(checkout))

	t.Run("from a clone", func(t *testing.T) {
		t.Parallel()
		fromClone.t = t
		fromClone.checkFiles()
		fromClone.playInTheTerminal()
		fromClone.playInNeovimByOpen()
	})
	t.Run("from the archive", func(t *testing.T) {
		t.Parallel()
		fromArchive.t = t
		fromArchive.checkFiles()
		fromArchive.playInTheTerminal()
		fromArchive.playInNeovimAfterSetup()
		fromArchive.installTheExtension(codeServer)
	})
}

func (h home) checkFiles() {
	for file, want := range map[string]string{
		"etude-lsp/LICENSE":                        "The etude-lsp authors",
		"etude-lsp/THIRD-PARTY-NOTICES.md":         "github.com/spf13/cobra",
		"etude-lsp/nvim/plugin/etude.lua":          "loaded_etude",
		"zsh/site-functions/_etude-lsp":            "#compdef etude-lsp",
		"fish/vendor_completions.d/etude-lsp.fish": "complete -c etude-lsp",
		"bash-completion/completions/etude-lsp":    "__start_etude-lsp",
	} {
		if !strings.Contains(read(h.t, filepath.Join(h.prefix, "share", file)), want) {
			h.t.Errorf("%s does not hold %q", file, want)
		}
	}
	h.expect("drwx------", "ls", "-ld", ".local/share")
	extension, err := zip.OpenReader(filepath.Join(h.prefix, "share/etude-lsp/etude.vsix"))
	succeed(h.t, err)
	defer func() { _ = extension.Close() }()
	for _, file := range []string{"LICENSE.txt", "THIRD-PARTY-NOTICES.md", "server/etude-lsp"} {
		_, err := fs.Stat(extension, "extension/"+file)
		succeed(h.t, err)
	}
	raw, err := fs.ReadFile(extension, "extension/package.json")
	succeed(h.t, err)
	var manifest struct{ Version string }
	succeed(h.t, json.Unmarshal(raw, &manifest))
	h.expect("etude-lsp version "+manifest.Version+" (", "etude-lsp", "--version")
}

var blankPattern = regexp.MustCompile(`(?m)^(.*?) *# trace: (.*) = \?$`)

// issueAndAnswer fills a new drill's blanks with what Python itself prints for them.
func (h home) issueAndAnswer() {
	var result struct{ Drill struct{ File string } }
	succeed(h.t, json.Unmarshal([]byte(h.run("etude-lsp", "next", "--drill", "shared-rows", "--json")), &result))
	text := read(h.t, result.Drill.File)
	for value := range strings.Lines(h.run("python3", "-c", blankPattern.ReplaceAllString(text, "$1; print(repr($2))"))) {
		text = strings.Replace(text, " = ?\n", " = "+value, 1)
	}
	succeed(h.t, os.WriteFile(result.Drill.File, []byte(text), 0o644))
}

func (h home) playInTheTerminal() {
	h.run("etude-lsp", "init", "etude-practice")
	h.issueAndAnswer()
	h.expect("Passed.", "etude-lsp", "submit", "--confidence", "4")
	h.run("etude-lsp", "explain", "--skip")
	h.expect(`"independent": 1`, "etude-lsp", "status", "--json")
}

// submitAndQuit is a learner's init.lua, which submits the drill once the plugin shows it, and quits after the verdict.
const submitAndQuit = `
vim.api.nvim_create_autocmd("VimEnter", { callback = vim.schedule_wrap(function()
  local function reaches(phase)
    assert(vim.wait(60000, function() return require("etude").status():find(phase) ~= nil end, 20), "never " .. phase)
  end
  local played, problem = pcall(function()
    vim.cmd("Etude resume")
    reaches("working")
    vim.cmd("Etude submit 4")
    reaches("explaining")
  end)
  io.write(played and "played" or problem)
  vim.cmd("qall!")
end) })
`

func (h home) configureNeovim() (file string) {
	file = filepath.Join(h.folder, ".config/nvim/init.lua")
	succeed(h.t, os.MkdirAll(filepath.Dir(file), 0o755))
	succeed(h.t, os.WriteFile(file, []byte(submitAndQuit), 0o644))
	return file
}

func (h home) playInNeovimByOpen() {
	headless := filepath.Join(h.folder, "nvim")
	succeed(h.t, os.WriteFile(headless, []byte("#!/bin/sh\nexec nvim --headless \"$@\"\n"), 0o755))
	h.configureNeovim()
	h.issueAndAnswer()
	h.expect("played", "etude-lsp", "open", "--editor", headless)
	h.expect(`"commits": 2`, "etude-lsp", "status", "--json")
}

func (h home) playInNeovimAfterSetup() {
	configuration := h.configureNeovim()
	h.run("etude-lsp", "setup", "nvim")
	h.run("etude-lsp", "setup", "nvim") // as after an upgrade
	h.issueAndAnswer()
	_, withoutOurs, _ := strings.Cut(h.env[1], ":")
	h.expect("played", "PATH="+withoutOurs, "nvim", "--headless")
	h.expect(`"commits": 2`, "etude-lsp", "status", "--json")
	if read(h.t, configuration) != submitAndQuit {
		h.t.Error("setup changed init.lua")
	}
}

func (h home) installTheExtension(codeServer string) {
	// Some builds of code-server keep extensions beside themselves, and not in the home.
	script := "#!/bin/sh\nexec \"$CODE_SERVER\" --extensions-dir \"$HOME/extensions\" \"$@\"\n"
	succeed(h.t, os.WriteFile(filepath.Join(h.prefix, "bin/code"), []byte(script), 0o755))
	h.run("CODE_SERVER="+codeServer, "etude-lsp", "setup", "vscode")
	servers, _ := filepath.Glob(filepath.Join(h.folder, "extensions/etude.etude-*/server/etude-lsp"))
	if len(servers) != 1 {
		h.t.Fatalf("the installed servers are %v", servers)
	}
	h.expect(`"commits": 2`, servers[0], "status", "--json")
}
