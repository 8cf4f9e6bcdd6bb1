package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/snakewire/snakewire/internal/mapfile"
)

type checkCommand struct {
	Files []string `arg:"" name:"file" help:"The files to check."`
}

func (c *checkCommand) Run() error {
	var problems []error
	for _, name := range c.Files {
		problems = append(problems, checkMap(name))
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
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	m, err := mapfile.Read(name, file)
	if err == nil {
		fmt.Printf("%s: %s\n", name, mapfile.Describe(m))
	}
	return err
}
