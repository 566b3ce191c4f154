package pathindex

import (
	"encoding/binary"
	"errors"

	"kirin/internal/envelope"
	"kirin/pathindex/internal/disk"
	"kirin/pathindex/internal/table"
)

// The index file. docs/formats/path-index.md gives its layout.
var fileFormat = envelope.Format{Magic: "MKXPPC04", Version: 1}

// The states of a folder record.
const (
	recordUnread    = iota // nothing more is recorded
	recordUnsettled        // must be read again
	recordSettled          // current while its stamp is
)

const stampSize = 32

var errMalformed = errors.New("damaged: malformed record")

func encodeFile(mounts []*mount) []byte {
	var size int64
	for _, m := range mounts {
		m.root.visit(func(n *node, l *listing) { size += n.footprint(l) })
	}
	file := make([]byte, envelope.Size, envelope.Size+min(size, maxCacheSize))
	for _, m := range mounts {
		if identity := m.identity(); identity != "" {
			file = appendField(file, []byte(identity))
			lengthAt := len(file)
			file = m.root.appendTree(append(file, 0, 0, 0, 0))
			binary.LittleEndian.PutUint32(file[lengthAt:], uint32(len(file)-lengthAt-4))
		}
	}
	fileFormat.Seal(file)
	return file
}

func appendField(file, field []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(file, uint32(len(field))), field...)
}

// appendTree leaves out a listing's edits. One that has any is not settled.
func (n *node) appendTree(file []byte) []byte {
	l := n.listing.Load()
	switch {
	case l.kind != Dir:
		return append(file, recordUnread)
	case l.settled:
		file = append(file, recordSettled)
	default:
		file = append(file, recordUnsettled)
	}
	for _, field := range [...]uint64{uint64(l.stamp.Modified), uint64(l.stamp.Changed), l.stamp.ID, uint64(l.stamp.Size)} {
		file = binary.LittleEndian.AppendUint64(file, field)
	}
	file = appendField(appendField(file, l.Bytes()), l.measures.bytes())
	for _, child := range l.children {
		file = child.appendTree(file)
	}
	return file
}

// A cursor takes pieces off the front of some bytes.
type cursor []byte

func (c *cursor) take(n uint32) (piece []byte, ok bool) {
	if uint64(n) > uint64(len(*c)) {
		return nil, false
	}
	piece, *c = (*c)[:n:n], (*c)[n:]
	return piece, true
}

func (c *cursor) field() ([]byte, bool) {
	length, ok := c.take(4)
	if !ok {
		return nil, false
	}
	return c.take(binary.LittleEndian.Uint32(length))
}

// decodeFile returns the tree of each mount, still encoded, by its identity.
func decodeFile(file []byte) (map[string][]byte, error) {
	body, err := fileFormat.Open(file)
	if err != nil {
		return nil, err
	}
	trees := map[string][]byte{}
	for rest := cursor(body); len(rest) > 0; {
		identity, hasIdentity := rest.field()
		tree, hasTree := rest.field()
		if !hasIdentity || !hasTree {
			return nil, errMalformed
		}
		trees[string(identity)] = tree
	}
	return trees, nil
}

// decodeTree gives n the listings in tree, which it keeps, or changes nothing.
func (n *node) decodeTree(tree []byte) error {
	rest := cursor(tree)
	l, err := n.decodeListing(&rest, 0)
	if err != nil {
		return err
	}
	if len(rest) > 0 {
		return errMalformed
	}
	n.listing.Store(l)
	return nil
}

func (n *node) decodeListing(rest *cursor, depth int) (*listing, error) {
	state, ok := rest.take(1)
	if !ok || state[0] > recordSettled || depth > MaxDepth || len(n.path) > 2*MaxPathLength {
		return nil, errMalformed
	}
	if state[0] == recordUnread {
		return n.listing.Load(), nil
	}
	stamp, hasStamp := rest.take(stampSize)
	names, hasNames := rest.field()
	measured, hasMeasures := rest.field()
	if !hasStamp || !hasNames || !hasMeasures {
		return nil, errMalformed
	}
	number := func(i int) uint64 { return binary.LittleEndian.Uint64(stamp[8*i:]) }
	l := &listing{kind: Dir, measures: measures{stored: measured}}
	l.stamp = disk.Stamp{Modified: int64(number(0)), Changed: int64(number(1)), ID: number(2), Size: int64(number(3))}
	// Another machine may have written to a card and left its folders' times.
	l.settled = state[0] == recordSettled && (!n.onDisk || !l.stamp.Coarse())
	var err error
	if l.Table, err = table.Parse(names); err != nil {
		return nil, err
	}
	if len(measured) != 0 && len(measured) != measureSize*l.Built() {
		return nil, errMalformed
	}
	l.children = make([]*node, l.Branches())
	for i := range l.children {
		child := n.newChild(l.Name(i), l.Type(i))
		below, err := child.decodeListing(rest, depth+1)
		if err != nil {
			return nil, err
		}
		child.listing.Store(below)
		l.children[i] = child
	}
	return l, nil
}
