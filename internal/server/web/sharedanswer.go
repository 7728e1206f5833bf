package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
)

// sharedAnswer is a body that many get alike. It is compressed once, and not sent to a client that has it.
type sharedAnswer struct {
	contentType string
	plain       []byte
	compressed  func() []byte
	// etag follows from the body alone, so it tells nothing that the body does not.
	etag string
}

func newSharedAnswer(contentType string, body []byte) *sharedAnswer {
	compress := func() []byte {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(body) // a bytes.Buffer cannot fail
		_ = w.Close()
		return packed.Bytes()
	}
	// The tag is weak, since it stands for both encodings.
	etag := fmt.Sprintf(`W/"%.12x"`, sha256.Sum256(body))
	return &sharedAnswer{contentType, body, sync.OnceValue(compress), etag}
}

func (v *visit) sendShared(a *sharedAnswer) error {
	header := v.w.Header()
	header.Set("Cache-Control", "private, no-cache") // a browser may keep it, but must ask before each use
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", a.etag)
	if strings.Contains(v.r.Header.Get("If-None-Match"), strings.TrimPrefix(a.etag, "W/")) {
		v.w.WriteHeader(http.StatusNotModified)
		return nil
	}
	if !acceptsGzip(v.r.Header.Get("Accept-Encoding")) {
		return v.send(http.StatusOK, a.contentType, a.plain)
	}
	header.Set("Content-Encoding", "gzip")
	return v.send(http.StatusOK, a.contentType, a.compressed())
}

func acceptsGzip(accepted string) bool {
	for item := range strings.SplitSeq(strings.ReplaceAll(accepted, " ", ""), ",") {
		name, weight, hasWeight := strings.Cut(item, ";q=")
		if name == "gzip" {
			quality, _ := strconv.ParseFloat(weight, 64) // one that cannot be read is 0, which refuses
			return !hasWeight || quality > 0
		}
	}
	return false
}
