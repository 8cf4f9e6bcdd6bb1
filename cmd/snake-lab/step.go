package main

import (
	"os"

	"github.com/snakewire/snakewire/internal/lab/positions"
)

type stepCommand struct{}

func (stepCommand) Help() string {
	return `Example:

  echo '{"width":5,"height":5,"snakes":[{"body":[[2,2],[1,2],[0,2]],"move":"up"}]}' | snake-lab step`
}

func (stepCommand) Run() error { return positions.StepAll(os.Stdin, os.Stdout) }
