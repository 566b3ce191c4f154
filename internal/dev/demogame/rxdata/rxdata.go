// Package rxdata writes RPG Maker XP's data files, for the demo game and for tests.
package rxdata

import (
	"encoding/binary"
	"fmt"
)

type (
	// An Object is a Ruby object. Field names have no "@".
	Object struct {
		Class  string
		Fields []Field
	}
	// A Field is an instance variable.
	Field struct {
		Name  string
		Value any
	}
	// Numbered is a Hash with the keys 1, 2, 3 and so on.
	Numbered []any
	// A Table is RGSS's array of up to three dimensions.
	Table struct {
		Sizes []int
		Cells []int16
	}
)

// New returns an object. The arguments after the class are names and values in turn.
func New(class string, fields ...any) Object {
	o := Object{Class: class}
	for i := 0; i < len(fields); i += 2 {
		o.Fields = append(o.Fields, Field{fields[i].(string), fields[i+1]})
	}
	return o
}

// Dump is Ruby 1.8's Marshal.dump for nil, bool, int, string, []any and the
// types above. It panics on any other.
func Dump(value any) []byte {
	w := writer{data: []byte{4, 8}, symbols: map[string]int{}}
	w.value(value)
	return w.data
}

type writer struct {
	data    []byte
	symbols map[string]int
}

func (w *writer) value(value any) {
	switch v := value.(type) {
	case nil:
		w.data = append(w.data, '0')
	case bool:
		tag := byte('F')
		if v {
			tag = 'T'
		}
		w.data = append(w.data, tag)
	case int:
		w.tagged('i', v)
	case string:
		w.tagged('"', len(v))
		w.data = append(w.data, v...)
	case []any:
		w.tagged('[', len(v))
		for _, element := range v {
			w.value(element)
		}
	case Numbered:
		w.tagged('{', len(v))
		for i, element := range v {
			w.value(i + 1)
			w.value(element)
		}
	case Object:
		w.data = append(w.data, 'o')
		w.symbol(v.Class)
		w.long(len(v.Fields))
		for _, field := range v.Fields {
			w.symbol("@" + field.Name)
			w.value(field.Value)
		}
	case Table:
		header := [5]int32{int32(len(v.Sizes)), 1, 1, 1, int32(len(v.Cells))}
		for i, size := range v.Sizes {
			header[1+i] = int32(size)
		}
		w.data = append(w.data, 'u')
		w.symbol("Table")
		w.long(binary.Size(header) + 2*len(v.Cells))
		w.data, _ = binary.Append(w.data, binary.LittleEndian, header) // fails only on unsized types
		w.data, _ = binary.Append(w.data, binary.LittleEndian, v.Cells)
	default:
		panic(fmt.Sprintf("rxdata: cannot dump %T", value))
	}
}

func (w *writer) symbol(name string) {
	if number, seen := w.symbols[name]; seen {
		w.tagged(';', number)
		return
	}
	w.symbols[name] = len(w.symbols)
	w.tagged(':', len(name))
	w.data = append(w.data, name...)
}

func (w *writer) tagged(tag byte, n int) {
	w.data = append(w.data, tag)
	w.long(n)
}

func (w *writer) long(n int) {
	switch {
	case n == 0:
		w.data = append(w.data, 0)
	case 0 < n && n < 123:
		w.data = append(w.data, byte(n+5))
	case -124 < n && n < 0:
		w.data = append(w.data, byte(n-5))
	default:
		var digits []byte
		for ; n != 0 && n != -1; n >>= 8 {
			digits = append(digits, byte(n))
		}
		count := len(digits)
		if n < 0 {
			count = -count
		}
		w.data = append(append(w.data, byte(count)), digits...)
	}
}
