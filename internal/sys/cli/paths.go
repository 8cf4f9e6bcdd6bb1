package cli

import (
	"github.com/alecthomas/kong"

	"github.com/snakewire/snakewire/internal/sys/userfile"
)

// resolvePaths expands ~ in each flag whose placeholder is FILE or DIR, and each argument called
// file. No shell does so after an "=", and on Windows none does at all.
func resolvePaths(ctx *kong.Context) {
	for _, step := range ctx.Path {
		value := step.Positional
		if flag := step.Flag; flag != nil && (flag.PlaceHolder == "FILE" || flag.PlaceHolder == "DIR") {
			value = flag.Value
		} else if value == nil || value.Name != "file" {
			continue
		}
		switch target := value.Target.Addr().Interface().(type) {
		case *string:
			*target = userfile.Resolve("", *target)
		case **string:
			**target = userfile.Resolve("", **target)
		case *[]string:
			for i, path := range *target {
				(*target)[i] = userfile.Resolve("", path)
			}
		}
	}
}
