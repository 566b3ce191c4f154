package marshal

import (
	"errors"
	"fmt"
)

// The ways in which a stream can be refused.
var (
	ErrNotMarshal = errors.New("not Ruby Marshal data")
	ErrTruncated  = errors.New("the Marshal data is cut short")
	ErrMalformed  = errors.New("the Marshal data is malformed")
	ErrLimit      = errors.New("the Marshal data passes a limit")
)

// A Parser parses one stream after another, reusing its memory. The zero value
// is ready.
type Parser struct {
	data    []byte
	offset  int
	err     error // the first; from then on, reads give zeros and loops end
	nodes   []node
	objects []int32 // the nodes that links refer to, by number
	symbols [][]byte
}

// Parse reads the first value in data, which the result refers to. Bytes after
// it are ignored, as Ruby ignores them.
func (p *Parser) Parse(data []byte) (Value, error) {
	if len(data) < 2 || data[0] != 4 || data[1] > 8 {
		return Value{}, ErrNotMarshal
	}
	if len(data) > MaxSize {
		return Value{}, fmt.Errorf("%w: over %d MiB", ErrLimit, MaxSize>>20)
	}
	// Node 0 is a nil for links to what was not kept.
	*p = Parser{data: data, offset: 2, nodes: append(p.nodes[:0], node{}), objects: p.objects[:0], symbols: p.symbols[:0]}
	p.value(0, false)
	if p.err != nil {
		return Value{}, p.err
	}
	return p.valueAt(1), nil
}

func (p *Parser) fail(kind error, format string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%w at byte %d: %s", kind, p.offset, fmt.Sprintf(format, args...))
	}
	p.offset = len(p.data)
}

func (p *Parser) truncated() {
	if p.err == nil {
		p.err = ErrTruncated
	}
	p.offset = len(p.data)
}

func (p *Parser) byte() byte {
	if p.offset >= len(p.data) {
		p.truncated()
		return 0
	}
	p.offset++
	return p.data[p.offset-1]
}

// long reads Marshal's integer: a small one in a byte, or a signed count of
// little-endian bytes.
func (p *Parser) long() int32 {
	first := int32(int8(p.byte()))
	switch {
	case first > 4:
		return first - 5
	case first < -4:
		return first + 5
	}
	value := first >> 31
	for i := range max(first, -first) {
		value = value&^(0xff<<(8*i)) | int32(p.byte())<<(8*i)
	}
	return value
}

// count reads the number of things that follow, each of at least size bytes.
func (p *Parser) count(size int) int32 {
	n := p.long()
	if n < 0 {
		p.fail(ErrMalformed, "negative length")
		return 0
	}
	if int64(n)*int64(size) > int64(len(p.data)-p.offset) {
		p.truncated()
		return 0
	}
	return n
}

// span reads a counted run of units, and returns the offset and size of its bytes.
func (p *Parser) span(unit int) (offset, size int32) {
	size = p.count(unit) * int32(unit)
	p.offset += int(size)
	return int32(p.offset) - size, size
}

// value parses one value into nodes. hasVariables says that instance variables
// follow it.
func (p *Parser) value(depth int, hasVariables bool) {
	switch {
	case p.err != nil:
		return
	case depth > MaxDepth:
		p.fail(ErrLimit, "nested over %d deep", MaxDepth)
		return
	case cap(p.nodes)-len(p.nodes) < 2 && !p.grow():
		return
	}
	depth++
	tag := p.byte()
	switch tag {
	case 'I':
		p.value(depth, true)
		return
	case 'e', 'C': // extended by a module; a subclass of a built-in class
		p.symbol(depth)
		p.value(depth, hasVariables)
		return
	}

	at := int32(len(p.nodes))
	p.nodes = append(p.nodes, node{})
	var n node
	switch tag {
	case '0':
	case 'T':
		n.kind = True
	case 'F':
		n.kind = False
	case 'i':
		n.kind, n.value = Integer, p.long()
	case ':', ';':
		n.kind, n.class = Symbol, p.plainSymbol(tag)
	case '@':
		if number := p.long(); number >= 0 && int(number) < len(p.objects) {
			n.kind, n.value = link, p.objects[number]
		} else {
			p.fail(ErrMalformed, "link to unknown object %d", number)
		}
	default:
		n = p.object(tag, at, depth)
	}
	if hasVariables {
		p.fields(p.count(2), depth)
	}
	if n.kind == UserBytes { // Ruby numbers it only now, after its variables.
		p.objects = append(p.objects, at)
	}
	n.next = int32(len(p.nodes))
	p.nodes[at] = n
}

// grow makes room for a value and the name of the next field. Left to append, a
// large list would be copied so often as to take several times its size.
func (p *Parser) grow() bool {
	if len(p.nodes) >= MaxValues {
		p.fail(ErrLimit, "over %d values", MaxValues)
		return false
	}
	size := min(max(4*cap(p.nodes), 1<<10), MaxValues+1)
	p.nodes = append(make([]node, 0, size), p.nodes...)
	return true
}

// object parses the kinds of value that a link can refer to.
func (p *Parser) object(tag byte, at int32, depth int) (n node) {
	if tag != 'u' {
		p.objects = append(p.objects, at)
	}
	switch tag {
	case '"':
		n.kind = String
		n.value, n.size = p.span(1)
	case 'f':
		n.kind = Float
		n.value, n.size = p.span(1)
	case 'c', 'm', 'M':
		n.kind = Class
		n.value, n.size = p.span(1)
	case 'l':
		p.byte() // sign
		n.kind = Bignum
		n.value, n.size = p.span(2)
	case '/':
		n.kind = Regexp
		n.value, n.size = p.span(1)
		p.byte() // options
	case '[':
		n.kind, n.value = Array, p.count(1)
		p.values(n.value, depth)
	case '{':
		n.kind, n.value = Hash, p.count(2)
		p.values(2*n.value, depth)
	case '}':
		n.kind, n.value = Hash, p.count(2)
		p.values(2*n.value+1, depth) // the last is the default
	case 'o':
		n.kind, n.class, n.value = Object, p.symbol(depth), p.count(2)
		p.fields(n.value, depth)
	case 'S':
		n.kind, n.class, n.value = Struct, p.symbol(depth), p.count(2)
		p.fields(n.value, depth)
	case 'u':
		n.kind, n.class = UserBytes, p.symbol(depth)
		n.value, n.size = p.span(1)
	case 'U', 'd':
		n.kind, n.class, n.value = UserValue, p.symbol(depth), 1
		p.value(depth, false)
	default:
		p.fail(ErrMalformed, "unknown type 0x%02x", tag)
	}
	return n
}

func (p *Parser) values(count int32, depth int) {
	for ; count > 0 && p.err == nil; count-- {
		p.value(depth, false)
	}
}

func (p *Parser) fields(count int32, depth int) {
	for ; count > 0 && p.err == nil; count-- {
		name := p.symbol(depth)
		p.nodes = append(p.nodes, node{kind: Symbol, class: name, next: int32(len(p.nodes)) + 1})
		p.value(depth, false)
	}
}

// symbol reads the name of a class or a field, and returns its number.
func (p *Parser) symbol(depth int) int32 {
	tag := p.byte()
	if tag != 'I' {
		return p.plainSymbol(tag)
	}
	if depth > MaxDepth {
		p.fail(ErrLimit, "nested over %d deep", MaxDepth)
	}
	// The name has an encoding, whose nodes would stand among the contents of
	// the value being read. They are dropped, but keep their link numbers.
	number := p.plainSymbol(p.byte())
	nodes, objects := len(p.nodes), len(p.objects)
	p.fields(p.count(2), depth+1)
	p.nodes = p.nodes[:nodes]
	clear(p.objects[objects:])
	return number
}

func (p *Parser) plainSymbol(tag byte) int32 {
	switch {
	case tag == ';':
		number := p.long()
		if number >= 0 && int(number) < len(p.symbols) {
			return number
		}
		p.fail(ErrMalformed, "link to unknown symbol %d", number)
	case tag != ':':
		p.fail(ErrMalformed, "type 0x%02x where a symbol belongs", tag)
	case len(p.symbols) >= maxSymbols:
		p.fail(ErrLimit, "over %d symbols", maxSymbols)
	default:
		offset, size := p.span(1)
		p.symbols = append(p.symbols, p.data[offset:][:size])
		return int32(len(p.symbols)) - 1
	}
	return 0
}
