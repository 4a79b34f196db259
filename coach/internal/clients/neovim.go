package clients

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/etude-lsp/etude-lsp/coach/internal/workspace"
	"github.com/etude-lsp/etude-lsp/editors"
	"github.com/etude-lsp/etude-lsp/runner"
)

const (
	oldestNeovimMinor = 11
	// serverScript marks a copy of the plugin as ours. Neovim loads Vim scripts before the Lua ones beside them.
	serverScript = "plugin/etude-server.vim"
)

var dataFolderPattern = regexp.MustCompile(`etude-data<(.+)>`)

// vimString quotes a path as a Vim string, in which only the quote is special.
func vimString(text string) string { return "'" + strings.ReplaceAll(text, "'", "''") + "'" }

func checkNeovim(ctx context.Context, program string) error {
	banner, _ := runner.Ask(ctx, program, "--version")
	var major, minor int
	if _, err := fmt.Sscanf(banner, "NVIM v%d.%d", &major, &minor); err == nil && major == 0 && minor < oldestNeovimMinor {
		return fmt.Errorf("%s is Neovim 0.%d, and the plugin needs 0.%d or newer", program, minor, oldestNeovimMinor)
	}
	return nil
}

// pluginFiles is the plugin without its tests and its linters' settings.
func pluginFiles(server string) (map[string]string, error) {
	files := map[string]string{serverScript: "\" Written by etude-lsp, which replaces this whole folder when it is set up again.\n" +
		"let g:etude_server = get(g:, 'etude_server', " + vimString(server) + ")\n"}
	return files, fs.WalkDir(editors.Files, "nvim", func(path string, entry fs.DirEntry, err error) error {
		name := strings.TrimPrefix(path, "nvim/")
		if folder, _, isNested := strings.Cut(name, "/"); err != nil || entry.IsDir() || !isNested || folder == "test" {
			return err
		}
		content, err := editors.Files.ReadFile(path)
		files[name] = string(content)
		return err
	})
}

func writeFiles(folder string, files map[string]string) error {
	for name, content := range files {
		if err := workspace.WriteNew(filepath.Join(folder, name), content); err != nil {
			return err
		}
	}
	return nil
}

func indexHelp(plugin string) string {
	return "silent! execute 'helptags' fnameescape(" + vimString(filepath.Join(plugin, "doc")) + ")"
}

// SetUpNeovim installs the plugin as a package, which needs no line in init.lua. The program may be empty.
func SetUpNeovim(ctx context.Context, program string, host Host) (string, error) {
	program, err := firstOnPath(program, "nvim")
	if err == nil {
		err = checkNeovim(ctx, program)
	}
	if err != nil {
		return "", err
	}
	run := func(command string) (string, error) {
		return runner.Ask(ctx, program, "--clean", "--headless", "-c", command, "-c", "quit")
	}
	output, err := run(`lua io.write("etude-data<", vim.fn.stdpath("data"), ">")`)
	data := dataFolderPattern.FindStringSubmatch(output)
	if err != nil || data == nil {
		return "", fmt.Errorf("%s did not say where its data folder is: %s", program, strings.TrimSpace(output))
	}
	plugin := filepath.Join(data[1], "site", "pack", "etude", "start", "etude")
	if err := replacePlugin(plugin, host.Server); err != nil {
		return "", err
	}
	_, err = run(indexHelp(plugin))
	return fmt.Sprintf("Installed the plugin in %s. Start Neovim, and run :Etude next.\nlazy.nvim hides such packages, so with it add the spec { dir = %q }.", plugin, plugin), err
}

func replacePlugin(folder, server string) error {
	_, absent := os.Lstat(folder)
	if _, err := os.Stat(filepath.Join(folder, serverScript)); absent == nil && err != nil {
		return fmt.Errorf("%s was not installed by etude-lsp, so it was left as it is; move it away, and run setup again", folder)
	}
	files, err := pluginFiles(server)
	if err != nil {
		return err
	}
	fresh := filepath.Join(folder, "..", "..", "unfinished") // outside start, where Neovim would load it
	if err := errors.Join(os.RemoveAll(fresh), os.MkdirAll(filepath.Dir(folder), 0o755), writeFiles(fresh, files)); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(folder), os.Rename(fresh, folder))
}

// cachedPlugin names a folder by its content, so that an upgrade never changes a running Neovim's files.
func cachedPlugin(server string) (string, error) {
	files, err := pluginFiles(server)
	if err != nil {
		return "", err
	}
	var identity strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintln(&identity, name, files[name])
	}
	return runner.Cached("nvim", identity.String(), func(folder string) error { return writeFiles(folder, files) })
}

func openNeovim(program string, host Host, at Cursor) error {
	plugin, err := cachedPlugin(host.Server)
	if err != nil {
		return err
	}
	// After the user's configuration, since plugin managers reset the runtime path, and may have loaded the plugin.
	load := "if !exists('g:loaded_etude') | let &runtimepath = escape(" + vimString(plugin) + ", ',') . ',' . &runtimepath | " +
		indexHelp(plugin) + " | runtime plugin/etude.lua | endif"
	return runner.Attach(host.Workspace, program, "--cmd", "let g:etude_server = "+vimString(host.Server), "-c", load,
		"-c", fmt.Sprintf("call setcursorcharpos(%d, %d)", at.Line, at.Column), "--", at.File)
}
