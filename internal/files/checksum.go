package files

import (
	"fmt"
	"hash/crc32"
	"io"
	"os"
)

// Checksum tells whether a file has changed. It is quick on a large one, and no defence against forgery.
func Checksum(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%08x", sum.Sum32()), err
}
