// Package marshal reads Ruby's Marshal format, version 4.8, without knowing any
// class: plugins add their own to a game's data.
//
// A stream is parsed whole into a flat list of nodes that point into its bytes,
// so parsing allocates nothing once a Parser has grown.
package marshal

import "iter"

// Limits on a stream.
const (
	MaxSize   = 64 << 20 // bytes
	MaxDepth  = 2000     // values inside one another
	MaxValues = 1 << 22

	maxSymbols = 1 << 18
)

// A Kind is the type of a Value.
type Kind uint8

// The kinds. A subclass or an extended value has the kind of what it wraps.
const (
	Nil Kind = iota
	True
	False
	Integer // of up to 31 bits; Ruby writes a larger one as a Bignum
	Bignum
	Float
	Symbol
	String
	Regexp
	Array
	Hash
	Object
	Struct
	UserBytes // written by _dump
	UserValue // written by marshal_dump or _dump_data
	Class     // or module
	link
)

var kindNames = [...]string{
	"nil", "true", "false", "Integer", "Integer", "Float", "Symbol", "String", "Regexp", "Array", "Hash",
	Class: "Class",
}

// A node is followed by the nodes of its contents.
type node struct {
	kind  Kind
	class int32 // number of the class's symbol; for a Symbol, its own
	value int32 // an integer, a count of contents, an offset of bytes, or a link's node
	size  int32 // of the bytes
	next  int32 // the first node after the contents
}

// A Value is a Ruby value. The zero Value is nil, and so is whatever a method
// cannot find. It is valid until its Parser's next Parse.
type Value struct {
	parser *Parser
	at     int32
}

func (p *Parser) valueAt(at int32) Value {
	if n := &p.nodes[at]; n.kind == link {
		at = n.value
	}
	return Value{p, at}
}

func (v Value) node() node {
	if v.parser == nil {
		return node{}
	}
	return v.parser.nodes[v.at]
}

// Kind returns the value's kind.
func (v Value) Kind() Kind { return v.node().kind }

// ClassName returns the name of the value's class, or "nil", "true" or "false".
func (v Value) ClassName() string {
	n := v.node()
	switch n.kind {
	case Object, Struct, UserBytes, UserValue:
		return string(v.parser.symbols[n.class])
	}
	return kindNames[n.kind]
}

// Int returns an Integer's value.
func (v Value) Int() (value int, ok bool) {
	if n := v.node(); n.kind == Integer {
		return int(n.value), true
	}
	return 0, false
}

// Bytes returns the bytes of a String, Symbol, Regexp, Float, Bignum, Class or
// UserBytes as they were written, whatever their encoding.
func (v Value) Bytes() []byte {
	switch n := v.node(); n.kind {
	case Symbol:
		return v.parser.symbols[n.class]
	case String, Regexp, Float, Bignum, Class, UserBytes:
		return v.parser.data[n.value:][:n.size]
	}
	return nil
}

// Elements visits an Array, or the one value that a UserValue holds.
func (v Value) Elements() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		n := v.node()
		if n.kind != Array && n.kind != UserValue {
			return
		}
		at := v.at + 1
		for range n.value {
			if !yield(v.parser.valueAt(at)) {
				return
			}
			at = v.parser.nodes[at].next
		}
	}
}

// Pairs visits the keys and values of a Hash, or the fields of an Object or Struct.
func (v Value) Pairs() iter.Seq2[Value, Value] {
	return func(yield func(Value, Value) bool) {
		n := v.node()
		if n.kind != Hash && n.kind != Object && n.kind != Struct {
			return
		}
		key := v.at + 1
		for range n.value {
			value := v.parser.nodes[key].next
			if !yield(v.parser.valueAt(key), v.parser.valueAt(value)) {
				return
			}
			key = v.parser.nodes[value].next
		}
	}
}

// Len returns the number of Elements or Pairs.
func (v Value) Len() int {
	switch n := v.node(); n.kind {
	case Array, UserValue, Hash, Object, Struct:
		return int(n.value)
	}
	return 0
}

// Field returns an Object's instance variable, such as "@name".
func (v Value) Field(name string) Value {
	if v.Kind() == Object {
		for key, value := range v.Pairs() {
			if string(key.Bytes()) == name {
				return value
			}
		}
	}
	return Value{}
}
