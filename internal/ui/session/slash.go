package session

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/snakewire/snakewire/internal/client/player"
	"github.com/snakewire/snakewire/internal/format/text"
	"github.com/snakewire/snakewire/internal/ui/widget"
	"github.com/snakewire/snakewire/lobby"
)

// maxLength is well within what the wire can carry.
const maxLength = 3650 * day

// slashCommand leaves a line such as "/\o/" to be said.
var slashCommand = regexp.MustCompile(`^/[A-Za-z]+( |$)`)

// runSlash carries out a line of chat that is a command. After an error, nothing has been sent.
func (s *Page) runSlash(line string) error {
	words := strings.Fields(line)
	command, allowed := strings.ToLower(words[0][1:]), s.allowedSanctions()
	i := slices.IndexFunc(allowed, func(what sanction) bool { return what.command == command })
	switch {
	case i >= 0:
		return s.runSanction(allowed[i], words[1:])
	case command == "id":
		s.app.ShowID("")
	case command == "help":
		s.showSlashHelp()
	default:
		return fmt.Errorf("you have no command /%s here; /help lists yours", text.Name(command))
	}
	return nil
}

func (s *Page) showSlashHelp() {
	help := "/id"
	for _, what := range s.allowedSanctions() {
		help += "\n/" + what.command + " NAME " + widget.If(what.lasts > 0, "[30m|7d|forever] ", "") + "[REASON]"
	}
	help += widget.If(len(s.allowedSanctions()) > 0, "\n\nWith no name, you choose from a list.", "")
	s.app.ShowDialog("Chat commands", help, s.app.Button("OK", nil))
}

func (s *Page) runSanction(what sanction, words []string) (err error) {
	var rest []string
	people := slices.DeleteFunc(s.others(), func(m lobby.Member) bool {
		name := strings.Fields(m.Name)
		named := len(name) <= len(words) && slices.EqualFunc(name, words[:len(name)], strings.EqualFold)
		if named {
			rest = words[len(name):]
		}
		return !named && len(words) > 0
	})
	switch {
	case len(people) == 0 && len(words) == 0:
		return fmt.Errorf("nobody else is here to %s", what.command)
	case len(people) == 0:
		return fmt.Errorf("nobody else here is called %s; /%s alone lists them", text.Name(words[0]), what.command)
	case len(people) > 1 || len(words) == 0:
		s.askWho(what, people)
		return nil
	}
	lasts := what.lasts
	if lasts > 0 && len(rest) > 0 {
		lasts, rest, err = cutLength(rest, lasts)
	}
	if err == nil {
		s.conn.Send(&player.Moderate{Sanction: what.kind, Member: people[0].ID, For: lasts, Reason: strings.Join(rest, " ")})
	}
	return err
}

// cutLength takes a length of time from the first word or two, unless they begin a reason.
func cutLength(words []string, usual time.Duration) (lasts time.Duration, rest []string, err error) {
	if strings.EqualFold(words[0], "forever") {
		return 0, words[1:], nil
	}
	if !strings.ContainsAny(words[0][:1], "0123456789-") {
		return usual, words, nil
	}
	for n := min(2, len(words)); n > 0; n-- {
		if lasts, err := text.ParseDuration(strings.Join(words[:n], " ")); err == nil && lasts >= time.Second && lasts <= maxLength {
			return lasts, words[n:], nil
		}
	}
	return 0, nil, fmt.Errorf("%s is no length of time; try 30m, 12h, 7d or forever", text.Name(words[0]))
}
