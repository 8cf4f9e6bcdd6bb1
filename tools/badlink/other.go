//go:build !linux

package main

import "log"

func main() { log.Fatal("badlink needs Linux's network namespaces") }
