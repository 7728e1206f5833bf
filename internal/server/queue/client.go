package queue

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
)

// client makes a worker's requests.
type client struct {
	conn    *nats.Conn
	secrets *secrets
	beat    time.Duration
	// id, name and slots go with each request.
	id, name string
	slots    int
	epoch    atomic.Value
}

// call makes a request once. Its error is a refusal if the server gave one.
func (c *client) call(ctx context.Context, verb string, r request, bulk []byte) (reply, []byte, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	r.Protocol = protocol
	r.Worker = c.id
	r.Name = c.name
	r.Slots = c.slots
	subject := c.secrets.subject(verb)
	for {
		r.Epoch, _ = c.epoch.Load().(string)
		sealed := c.secrets.seal(subject, frame(r, bulk))
		message, err := c.conn.RequestWithContext(ctx, subject, sealed)
		if err != nil {
			return reply{}, nil, err
		}
		plain, err := c.secrets.open(replyBinding(subject, sealed), message.Data)
		if err != nil {
			return reply{}, nil, err
		}
		var answer reply
		data, err := unframe(plain, &answer)
		switch {
		case answer.Refusal != "":
			return answer, nil, refusal(answer.Refusal)
		case answer.Failure != "":
			return answer, nil, errors.New(answer.Failure)
		case answer.Epoch == "":
			return answer, data, err
		}
		c.epoch.Store(answer.Epoch)
	}
}

// insist makes a request until it is granted or refused.
func (c *client) insist(ctx context.Context, verb string, r request, bulk []byte) (reply, []byte, error) {
	for wait := c.beat / 8; ; wait = min(2*wait, 2*c.beat) {
		answer, data, err := c.call(ctx, verb, r, bulk)
		if _, refused := errors.AsType[refusal](err); refused || err == nil {
			return answer, data, err
		}
		if !sleep(ctx, wait) {
			return answer, nil, ctx.Err()
		}
	}
}

// download copies a blob from an offset on. An empty name for the blob stands for the submission.
func (c *client) download(ctx context.Context, lease, blob string, offset int64, to io.Writer) error {
	for {
		read := request{Lease: lease, Blob: blob, Offset: offset, Size: chunkSize(c.conn)}
		answer, chunk, err := c.insist(ctx, verbRead, read, nil)
		if err != nil {
			return err
		}
		if _, err := to.Write(chunk); err != nil {
			return err
		}
		offset += int64(len(chunk))
		if offset >= answer.Size {
			return nil
		}
	}
}

func (c *client) upload(ctx context.Context, lease string, data []byte) error {
	size := int64(len(data))
	for offset := int64(0); offset < size; {
		chunk := data[offset:min(size, offset+chunkSize(c.conn))]
		finish := request{Lease: lease, Offset: offset, Size: size}
		if _, _, err := c.insist(ctx, verbFinish, finish, chunk); err != nil {
			return err
		}
		offset += int64(len(chunk))
	}
	return nil
}

// sleep reports whether the time passed before the context ended.
func sleep(ctx context.Context, duration time.Duration) bool {
	select {
	case <-time.After(duration):
		return true
	case <-ctx.Done():
		return false
	}
}
