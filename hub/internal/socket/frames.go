package socket

import (
	"encoding/binary"
	"math"
)

const (
	finalFragment = 0x80
	opcodeMask    = 0x0f
	opcodeText    = 0x01
	opcodeClose   = 0x08
)

// CloseFrame is a server's close frame with a code and no reason.
func CloseFrame(code Code) []byte {
	return binary.BigEndian.AppendUint16([]byte{finalFragment | opcodeClose, 2}, uint16(code))
}

// appendTextHeader appends the header of a server's unfragmented text frame.
func appendTextHeader(dst []byte, length int) []byte {
	dst = append(dst, finalFragment|opcodeText)
	switch {
	case length < 126:
		return append(dst, byte(length))
	case length <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(dst, 126), uint16(length))
	}
	return binary.BigEndian.AppendUint64(append(dst, 127), uint64(length))
}

// Frames follows where a server's WebSocket frames begin and end (RFC 6455,
// section 5.2). A server's frames have no mask. The zero value stands before
// the first frame.
type Frames struct {
	payload uint64   // bytes left of the current frame
	header  [10]byte // of the next frame
	have    uint8    // how much of header has come
	closed  bool     // the current frame is a close frame
}

// Follow takes the next bytes of the stream, and returns those that may be
// sent: all of them, up to the end of the first close frame. A browser that gets
// anything after that frame reports 1006 in place of its code.
func (f *Frames) Follow(chunk []byte) []byte {
	rest := chunk
	for len(rest) > 0 {
		if f.payload > 0 {
			skip := min(f.payload, uint64(len(rest)))
			f.payload, rest = f.payload-skip, rest[skip:]
			continue
		}
		if f.closed {
			break
		}
		f.header[f.have], rest = rest[0], rest[1:]
		f.have++
		switch h := f.header[:f.have]; {
		case len(h) == 2 && h[1] < 126:
			f.payload = uint64(h[1])
		case len(h) == 4 && h[1] == 126:
			f.payload = uint64(binary.BigEndian.Uint16(h[2:]))
		case len(h) == 10:
			f.payload = binary.BigEndian.Uint64(h[2:])
		default:
			continue
		}
		f.closed, f.have = f.header[0]&opcodeMask == opcodeClose, 0
	}
	return chunk[:len(chunk)-len(rest)]
}

// CanClose reports whether a close frame could come next.
func (f *Frames) CanClose() bool { return !f.closed && f.between() }

// between reports whether the last frame is whole.
func (f *Frames) between() bool { return f.payload == 0 && f.have == 0 }
