package prefs

import (
	"math"
	"strconv"

	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/format/tomlfile"
	"github.com/snakewire/snakewire/internal/solo/record"
)

// recordFile is apart from the history, because a release that rewrites that drops what it does not know.
type recordFile struct {
	Version int `toml:"version"`
	record.Record
}

// ParseRecord reads a record's file. With an error it returns a newcomer's record.
func ParseRecord(path string, data []byte) (record.Record, error) {
	file, err := parseFile(path, data)
	if err != nil {
		return record.Record{}, err
	}
	var f recordFile
	if err := tomlfile.Decode(file, &f, false); err != nil {
		return record.Record{}, err
	}
	if err := checkFinite(file.Value); err != nil {
		return record.Record{}, err
	}
	for i, g := range f.Recent {
		f.Recent[i].Name = text.Line(g.Name)
	}
	return f.Record, nil
}

// checkFinite refuses inf and nan, which are numbers to TOML and not to JSON.
func checkFinite(v tomlfile.Value) error {
	if v.Kind() == tomlfile.Float {
		if n, _ := strconv.ParseFloat(v.String(), 64); math.IsNaN(n) || math.IsInf(n, 0) {
			return v.Errorf("%s must be a number", v.Key)
		}
	}
	for _, part := range append(v.Fields(), v.Items()...) {
		if err := checkFinite(part); err != nil {
			return err
		}
	}
	return nil
}

// LoadRecord reads a record's file, which need not exist.
func LoadRecord(path string) (record.Record, error) {
	data, err := read(path)
	if err != nil {
		return record.Record{}, err
	}
	return ParseRecord(path, data)
}

// ChangeRecord applies a change to the file as it is now. A broken file is left alone.
func ChangeRecord(path string, change func(*record.Record)) error {
	return rewrite(path, func(data []byte) ([]byte, error) {
		r, err := ParseRecord(path, data)
		if err != nil {
			return nil, err
		}
		change(&r)
		return tomlfile.Encode(recordFile{version, r})
	})
}
