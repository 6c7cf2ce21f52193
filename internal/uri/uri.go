// Package uri reads and writes the places that the platform names: files, and HTTP addresses whose query may
// hold a credential. No error quotes such a query.
package uri

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"cogarena/internal/files"
	"cogarena/internal/version"
)

const (
	downloadTimeout = 30 * time.Second
	uploadTimeout   = time.Minute
)

var (
	uploadRetryDelays = []time.Duration{500 * time.Millisecond, time.Second, 2 * time.Second}
	transientStatuses = []int{
		http.StatusTooManyRequests, http.StatusInternalServerError, http.StatusBadGateway,
		http.StatusServiceUnavailable, http.StatusGatewayTimeout,
	}
)

// LocalPath returns the file that a URI names, or nothing if the URI is HTTP.
func LocalPath(uri string) (string, error) {
	if !strings.Contains(uri, "://") && !strings.HasPrefix(uri, "file:") {
		return uri, nil
	}
	parsed, err := url.Parse(uri)
	switch {
	case err != nil:
		return "", errors.New("it is not a valid URI")
	case parsed.Scheme == "http" || parsed.Scheme == "https":
		return "", nil
	case parsed.Scheme != "file":
		return "", fmt.Errorf("%s: is not supported; use file://, http:// or https://", parsed.Scheme)
	case parsed.Path == "" || parsed.Host != "" && parsed.Host != "localhost":
		return "", errors.New("a file URI needs an absolute path, as in file:///folder/name")
	}
	// On Windows the path of file:///C:/name begins at the drive.
	if path := parsed.Path[1:]; filepath.VolumeName(path) != "" {
		return filepath.FromSlash(path), nil
	}
	return filepath.FromSlash(parsed.Path), nil
}

// OfFile is the URI of an absolute path.
func OfFile(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// Redact drops the parts of a URI that may be credentials.
func Redact(uri string) string {
	uri, _, _ = strings.Cut(uri, "?")
	if parsed, err := url.Parse(uri); err == nil && parsed.User != nil {
		parsed.User = nil
		return parsed.String()
	}
	return uri
}

// WithoutURL strips the URL, query and all, that net/http puts in its errors.
func WithoutURL(err error) error {
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return failure.Err
	}
	return err
}

// Open starts reading a file or a download.
func Open(ctx context.Context, uri string) (io.ReadCloser, error) {
	path, err := LocalPath(uri)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Redact(uri), err)
	}
	if path != "" {
		return os.Open(path)
	}
	response, err := Send(ctx, http.MethodGet, uri, "", nil, downloadTimeout)
	if err != nil {
		return nil, err
	}
	return response.Body, nil
}

// ReadText reads a small document, which may be packed.
func ReadText(ctx context.Context, uri string) ([]byte, error) {
	file, err := Open(ctx, uri)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := files.Unpack(file, files.MaxTextMiB)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", Redact(uri), WithoutURL(err))
	}
	text, err := files.DecodeText(data)
	return []byte(text), err
}

// Destination is where a file is written or uploaded.
type Destination struct {
	URI, Method string
	Mode        fs.FileMode
}

// Store writes a file whole or not at all, or uploads it with retries.
func (d Destination) Store(ctx context.Context, mediaType string, data []byte) error {
	path, err := LocalPath(d.URI)
	if err != nil {
		return err
	}
	if path != "" {
		return files.Write(path, data, d.Mode)
	}
	for attempt := 0; ; attempt++ {
		response, err := Send(ctx, d.Method, d.URI, mediaType, data, uploadTimeout)
		if err == nil {
			return response.Body.Close()
		}
		status, answered := errors.AsType[statusError](err)
		if attempt == len(uploadRetryDelays) || answered && !slices.Contains(transientStatuses, int(status)) {
			return err
		}
		time.Sleep(uploadRetryDelays[attempt])
	}
}

type statusError int

func (s statusError) Error() string {
	return fmt.Sprintf("the server answered %d %s", int(s), http.StatusText(int(s)))
}

// Send makes one request. Any status outside 2xx is a statusError.
func Send(
	ctx context.Context, method, uri, mediaType string, body []byte, timeout time.Duration,
) (*http.Response, error) {
	response, err := func() (*http.Response, error) {
		request, err := http.NewRequestWithContext(ctx, method, uri, bytes.NewReader(body))
		if err != nil {
			return nil, err
		}
		request.Header.Set("User-Agent", "cogarena/"+version.Number)
		if mediaType != "" {
			request.Header.Set("Content-Type", mediaType)
		}
		return (&http.Client{Timeout: timeout, CheckRedirect: keepMethod}).Do(request)
	}()
	if err == nil && response.StatusCode/100 != 2 {
		response.Body.Close()
		err = statusError(response.StatusCode)
	}
	if err != nil {
		return nil, fmt.Errorf("%s %s: %w", method, Redact(uri), WithoutURL(err))
	}
	return response, nil
}

// keepMethod refuses a redirect that would turn an upload into a GET, and so pass for one that worked.
func keepMethod(next *http.Request, earlier []*http.Request) error {
	const maxRedirects = 10
	if next.Method != earlier[0].Method || len(earlier) >= maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}
