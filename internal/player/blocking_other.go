//go:build !unix

package player

import "net"

// blocking leaves a connection as it is.
func blocking(conn *net.TCPConn) (net.Conn, error) { return conn, nil }
