package viewer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// maxRequestBytes is far above a few strategies with their comments.
const maxRequestBytes = 256 << 10

// Action answers a request whose body is JSON. It refuses any key that it does not know.
func Action[Request, Response any](act func(context.Context, Request) (Response, error)) Document {
	return func(r *http.Request) (any, error) {
		var request Request
		decoder := json.NewDecoder(http.MaxBytesReader(nil, r.Body, maxRequestBytes))
		decoder.DisallowUnknownFields()
		err := decoder.Decode(&request)
		if _, tooLong := errors.AsType[*http.MaxBytesError](err); tooLong {
			return nil, fmt.Errorf("the text is over the limit of %d KiB", maxRequestBytes>>10)
		} else if err != nil {
			return nil, fmt.Errorf("reading the request: %w", err)
		}
		return act(r.Context(), request)
	}
}
