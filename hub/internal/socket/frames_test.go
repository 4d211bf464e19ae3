package socket

import (
	"encoding/binary"
	"slices"
	"testing"
)

// textFrame is filled with the byte that starts a close frame, to mislead.
func textFrame(length int) []byte {
	header := []byte{0x81, byte(length)}
	if length > 0xffff {
		header = binary.BigEndian.AppendUint64([]byte{0x81, 127}, uint64(length))
	} else if length > 125 {
		header = binary.BigEndian.AppendUint16([]byte{0x81, 126}, uint16(length))
	}
	return append(header, slices.Repeat([]byte{0x88}, length)...)
}

func FuzzACloseFrameFitsOnlyBetweenFrames(f *testing.F) {
	for _, length := range []uint32{0, 1, 125, 126, 127, 0xffff, 0x10000} {
		f.Add(length, uint16(0))
		f.Add(length, uint16(6))
	}
	f.Fuzz(func(t *testing.T, length uint32, step uint16) {
		frame := textFrame(int(length % 0x20000))
		var sent Frames
		followed := 0
		for chunk := range slices.Chunk(slices.Repeat(frame, 3), int(step)+1) {
			sent.Follow(chunk)
			if followed += len(chunk); sent.CanClose() != (followed%len(frame) == 0) {
				t.Fatalf("after %d bytes of frames of %d, CanClose is %t", followed, len(frame), sent.CanClose())
			}
		}
		if sent.Follow(CloseFrame(Gone)); sent.CanClose() {
			t.Error("a second close frame could follow the first")
		}

		want := append(frame, CloseFrame(Gone)...)
		var again Frames
		var passed []byte
		for chunk := range slices.Chunk(slices.Repeat(want, 2), int(step)+1) {
			passed = append(passed, again.Follow(chunk)...)
		}
		if !slices.Equal(passed, want) {
			t.Errorf("%d bytes pass, and the close frame ends at %d", len(passed), len(want))
		}
	})
}
