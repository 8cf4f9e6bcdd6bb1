package output

import "bytes"

// A style is what the control SGR sets. A colour is held as its parameters, and is empty for the default.
type style struct {
	fg, bg []byte
	// attributes has bit n set for the parameter n, such as 1 for bold.
	attributes uint16
}

// A pen holds back changes of style until text needs them.
type pen struct {
	// wanted is known from the first reset on, and sent from the first write after that.
	wanted, sent       style
	known, sentIsKnown bool
	// changed is set from a change of style until the next text.
	changed bool
}

// read applies the parameters of an SGR. It changes nothing, and reports false, if it cannot follow them.
func (p *pen) read(parameters []byte) bool {
	s, known := p.wanted, p.known
	for more := true; more; {
		var first []byte
		first, parameters, more = cutParameter(parameters)
		switch code := string(first); {
		case code == "" || code == "0":
			s, known = style{}, true
		case len(code) == 1 && code >= "1" && code <= "9":
			s.attributes |= 1 << (code[0] - '0')
		case isColour(code, "3", "9"):
			s.fg = first
		case isColour(code, "4", "10"):
			s.bg = first
		default:
			return false
		}
	}
	if known {
		p.wanted, p.known, p.changed = s, true, true
	}
	return known
}

// cutParameter keeps the parts of an indexed or a true colour together.
func cutParameter(b []byte) (first, rest []byte, more bool) {
	parts := 1
	switch string(b[:min(len(b), 5)]) {
	case "38;5;", "48;5;":
		parts = 3
	case "38;2;", "48;2;":
		parts = 5
	}
	for i, c := range b {
		if c == ';' {
			parts--
		}
		if parts == 0 {
			return b[:i], b[i+1:], true
		}
	}
	return b, nil, false
}

// isColour reports whether a parameter is a colour of the layer whose codes begin with plain or bright.
func isColour(code, plain, bright string) bool {
	tens, units := code[:len(code)-1], code[len(code)-1]
	return (tens == plain || tens == bright) && units >= '0' && units <= '7' ||
		len(code) > 3 && code[:1] == plain && (code[1:3] == "8;" || code[1:3] == "8:")
}

// settle sends a change of style that no text has followed.
func (p *pen) settle(out []byte) []byte {
	if !p.changed {
		return out
	}
	return p.write(out, false)
}

// write appends the SGR that the next character needs, if any.
func (p *pen) write(out []byte, blank bool) []byte {
	if !p.known {
		return out
	}
	want, start := p.wanted, len(out)
	if blank && want.attributes == 0 { // it shows no foreground
		want.fg = p.sent.fg
	}
	out = append(out, escape, '[')
	if !p.sentIsKnown || p.sent.attributes&^want.attributes != 0 || want.fg == nil && p.sent.fg != nil || want.bg == nil && p.sent.bg != nil {
		out, p.sent = append(out, "0;"...), style{}
	}
	if !bytes.Equal(want.fg, p.sent.fg) {
		out = append(append(out, want.fg...), ';')
	}
	if !bytes.Equal(want.bg, p.sent.bg) {
		out = append(append(out, want.bg...), ';')
	}
	for n, added := byte(0), want.attributes&^p.sent.attributes; added != 0; n, added = n+1, added>>1 {
		if added&1 != 0 {
			out = append(out, '0'+n, ';')
		}
	}
	p.sent, p.sentIsKnown, p.changed = want, true, false
	switch string(out[start+2:]) {
	case "":
		return out[:start]
	case "0;":
		return append(out[:start+2], 'm')
	}
	out[len(out)-1] = 'm'
	return out
}
