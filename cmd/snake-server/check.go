package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/snakewire/snakewire/internal/format/mapfile"
	"github.com/snakewire/snakewire/internal/server/config"
	"github.com/snakewire/snakewire/internal/server/daemon"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"The files to check."`
}

func (*checkCommand) Help() string {
	return `It prints what it read, or FILE:LINE: cause.

Examples:

  snake-server check mine.map
  snake-server check server.toml --maps my-maps`
}

func (c *checkCommand) Run(root *commands) error {
	var problems []error
	for _, name := range c.Files {
		if strings.EqualFold(filepath.Ext(name), ".toml") {
			problems = append(problems, checkConfig(name, root.sources(nil)))
		} else {
			problems = append(problems, checkMap(name))
		}
	}
	// Editors jump to a line that begins FILE:LINE, so these go without the program's name.
	if err := errors.Join(problems...); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	return nil
}

func checkMap(name string) error {
	file, err := os.Open(name)
	if pathErr, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("%s: %w", name, pathErr.Err)
	}
	defer func() { _ = file.Close() }()
	m, err := mapfile.Read(name, file)
	if err == nil {
		fmt.Printf("%s: %s\n", name, mapfile.Describe(m))
	}
	return err
}

func checkConfig(name string, sources config.Sources) error {
	sources.File = name
	c, err := daemon.Settings(sources)
	if err != nil {
		return err
	}
	options, warnings, err := daemon.HostOptions(c)
	for _, warning := range warnings {
		fmt.Fprintf(os.Stderr, "%s: warning: %s\n", name, warning)
	}
	if err == nil {
		fmt.Printf("%s: %s", name, c.Describe(options))
	}
	return err
}

type exampleCommand struct{}

func (*exampleCommand) Help() string { return "Example:\n\n  snake-server example >server.toml" }

func (*exampleCommand) Run() error {
	_, err := fmt.Print(config.Example)
	return err
}
