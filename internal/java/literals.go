package java

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"reviewfix/internal/syntax"
)

// IsTextBlock reports whether a node is a string in triple quotes.
func IsTextBlock(n *syntax.Node) bool {
	return n.Is("string_literal") && strings.HasPrefix(n.Text(), `"""`)
}

// Quoted returns what stands between the quotes of a string or character literal, with its escapes as they are written.
// It fails for any other node, and for a text block.
func Quoted(n *syntax.Node) (content string, ok bool) {
	if !n.Is("string_literal", "character_literal") || IsTextBlock(n) || n.End-n.Start < 2 {
		return "", false
	}
	return string(n.Tree.Source[n.Start+1 : n.End-1]), true
}

// Chars returns the UTF-16 value of a string or character literal. It also fails for bytes that are not UTF-8.
func Chars(n *syntax.Node) (chars []uint16, ok bool) {
	content, ok := Quoted(n)
	if !ok || !utf8.ValidString(content) {
		return nil, false
	}
	for content != "" {
		char, size := utf8.DecodeRuneInString(content)
		if char == '\\' {
			if char, size = unescape(content); size == 0 {
				return nil, false
			}
		}
		if char > 0xFFFF {
			chars = utf16.AppendRune(chars, char)
		} else {
			chars = append(chars, uint16(char))
		}
		content = content[size:]
	}
	return chars, true
}

// unescape reads the escape that opens a text. Its size is 0 if it is invalid, or a Unicode escape
// that the compiler would take for a quote or for the start of another escape.
func unescape(escape string) (char rune, size int) {
	rest := escape[1:]
	if digits := strings.TrimLeft(rest, "u"); digits != rest {
		value, err := strconv.ParseUint(digits[:min(4, len(digits))], 16, 16)
		if err != nil || len(digits) < 4 || strings.ContainsRune(`\"'`, rune(value)) {
			return 0, 0
		}
		return rune(value), len(escape) - len(digits) + 4
	}
	for size = 1; size < min(4, len(escape)) && escape[size] >= '0' && escape[size] <= '7' && char < 040; size++ {
		char = char*8 + rune(escape[size]-'0')
	}
	if size > 1 {
		return char, size
	}
	if index := strings.IndexAny(`btnfrs"'\`, rest[:min(1, len(rest))]); index >= 0 {
		return rune("\b\t\n\f\r \"'\\"[index]), 2
	}
	return 0, 0
}

// CharLiteral writes a string literal of one char as a character literal.
func CharLiteral(n *syntax.Node) (literal string, ok bool) {
	if chars, ok := Chars(n); !ok || len(chars) != 1 {
		return "", false
	}
	switch content, _ := Quoted(n); content {
	case `'`:
		return `'\''`, true
	case `\"`:
		return `'"'`, true
	default:
		return "'" + content + "'", true
	}
}

// IntValue returns the value of an integer literal, which may have parentheses and a minus sign.
func IntValue(n *syntax.Node) (value int64, ok bool) {
	n = Unwrap(n)
	if n.Is("unary_expression") && Operator(n) == "-" {
		value, ok = IntValue(n.Child("operand"))
		return -value, ok
	}
	if !isInteger(n) {
		return 0, false
	}
	digits := strings.TrimRight(n.Text(), "lL")
	bits, err := strconv.ParseUint(strings.ReplaceAll(digits, "_", ""), 0, 64)
	if digits == n.Text() && !n.Is("decimal_integer_literal") {
		return int64(int32(bits)), err == nil
	}
	return int64(bits), err == nil
}
