package socket

import (
	"bufio"
	"net"
	"net/http"
	"sync/atomic"
	"time"
)

// maxHeldBytes is the most that waits to share a system call.
const maxHeldBytes = 32 << 10

// output stands between a websocket and its connection, so that the frames in a queue go out together. The websocket
// itself makes a system call for each frame, and two for one that outgrows its small buffer.
type output struct {
	http.ResponseWriter
	conn net.Conn
	// more says that another frame follows the one being written.
	more atomic.Bool
	held []byte
}

// Hijack hands the websocket a writer that leads here.
func (o *output) Hijack() (conn net.Conn, buffers *bufio.ReadWriter, err error) {
	if o.conn, buffers, err = http.NewResponseController(o.ResponseWriter).Hijack(); err != nil {
		return nil, nil, err
	}
	buffers.Writer = bufio.NewWriterSize(writerFunc(o.send), frameBytes)
	return o.conn, buffers, nil
}

// frameBytes is room for any frame that is sent on every tick.
const frameBytes = 8 << 10

// send is never called twice at once, since a websocket writes one frame at a time.
func (o *output) send(data []byte) (int, error) {
	if o.more.Load() && len(o.held)+len(data) <= maxHeldBytes {
		o.held = append(o.held, data...)
		return len(data), nil
	}
	if err := o.conn.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return 0, err
	}
	both := net.Buffers{o.held, data}
	o.held = o.held[:0]
	if _, err := both.WriteTo(o.conn); err != nil {
		return 0, err
	}
	return len(data), nil
}

type writerFunc func([]byte) (int, error)

func (write writerFunc) Write(data []byte) (int, error) { return write(data) }
