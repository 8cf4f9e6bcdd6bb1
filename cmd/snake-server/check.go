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
	return errors.Join(problems...)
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
