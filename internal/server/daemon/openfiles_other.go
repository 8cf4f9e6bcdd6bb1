//go:build !unix

package daemon

import "math"

func maxOpenFiles() int { return math.MaxInt32 }
