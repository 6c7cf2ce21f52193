//go:build unix

package player

import (
	"errors"
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// blockingConn waits in the system call itself. An ordinary connection waits in Go's poller, whose thread must then
// wake that of a caller from C, and those two switches cost as much as all the rest of a turn's work in Go.
type blockingConn struct {
	// Conn is closed, and only knows the addresses.
	net.Conn
	file *os.File
}

// blocking takes a connection over.
func blocking(conn *net.TCPConn) (net.Conn, error) {
	defer conn.Close()
	raw, err := conn.SyscallConn()
	if err != nil {
		return nil, err
	}
	var copied int
	unavailable := raw.Control(func(fd uintptr) {
		if err = unix.SetNonblock(int(fd), false); err == nil {
			copied, err = unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
		}
	})
	if err := errors.Join(unavailable, err); err != nil {
		return nil, err
	}
	return &blockingConn{conn, os.NewFile(uintptr(copied), "socket")}, nil
}

func (c *blockingConn) Read(data []byte) (int, error) { return c.file.Read(data) }

func (c *blockingConn) Write(data []byte) (int, error) { return c.file.Write(data) }

// Close also ends a read that is waiting, which closing the file would not.
func (c *blockingConn) Close() error {
	if raw, err := c.file.SyscallConn(); err == nil {
		_ = raw.Control(func(fd uintptr) { _ = unix.Shutdown(int(fd), unix.SHUT_RDWR) })
	}
	return c.file.Close()
}
