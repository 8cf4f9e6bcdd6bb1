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

func (s *Page) runSanction(what sanction, words []string) error {
	people := slices.DeleteFunc(s.targets(what), func(m lobby.Member) bool {
		_, named := cutName(words, m.Name)
		return !named && len(words) > 0
	})
	switch {
	case len(people) == 0 && len(words) == 0:
		return fmt.Errorf("nobody else is here to %s", what.command)
	case len(people) == 0:
		return fmt.Errorf("nobody else here is called %s; /%s alone lists them", text.Name(words[0]), what.command)
	case len(people) > 1 || len(words) == 0:
		s.askWho(what, people, words)
		return nil
	}
	rest, _ := cutName(words, people[0].Name)
	lasts, reason, err := what.readTerms(rest)
	if err == nil {
		s.conn.Send(&player.Moderate{Sanction: what.kind, Member: people[0].ID, For: lasts, Reason: reason})
	}
	return err
}

// cutName returns the words after a name, which may have an @ before it as in other chats.
func cutName(words []string, name string) (rest []string, found bool) {
	n := len(strings.Fields(name))
	if n > len(words) {
		return nil, false
	}
	typed, name := strings.Join(words[:n], " "), strings.Join(strings.Fields(name), " ")
	return words[n:], strings.EqualFold(typed, name) || strings.EqualFold(typed, "@"+name)
}

// readTerms reads what follows a name: a length of time if the sanction has one, and a reason.
// With an error it returns the usual length, and all the words as the reason.
func (what sanction) readTerms(words []string) (lasts time.Duration, reason string, err error) {
	all := strings.Join(words, " ")
	if len(words) > 1 && strings.EqualFold(words[0], "for") {
		words = words[1:]
	}
	switch {
	case what.lasts == 0 || len(words) == 0:
		return what.lasts, all, nil
	case strings.EqualFold(words[0], "forever") || strings.EqualFold(all, "for ever"):
		return 0, strings.Join(words[1:], " "), nil
	case !strings.ContainsAny(words[0][:1], "0123456789-"):
		return what.lasts, all, nil
	}
	for n := min(2, len(words)); n > 0; n-- {
		if lasts, err := text.ParseDuration(strings.Join(words[:n], " ")); err == nil && lasts >= time.Second && lasts <= maxLength {
			return lasts, strings.Join(words[n:], " "), nil
		}
	}
	return what.lasts, all, fmt.Errorf("%s is no length of time; try 30m, 12h, 7d or forever", text.Name(words[0]))
}
