// Package apiclient speaks the web judge's API.
package apiclient

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/judge/judge/internal/util/text"
)

const maxReply = 64 << 20

// Client is one user of one server.
type Client struct {
	// Patience is how long Wait goes on trying a server that does not answer.
	// Pause is the least time between its requests.
	Patience, Pause time.Duration

	server *url.URL
	token  string
	http   *http.Client
}

// New returns a client of the server at an address.
func New(server, token string) (*Client, error) {
	address, err := url.Parse(server)
	switch {
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Hostname() == "":
		return nil, errors.New("the server's address must start with https:// or http://, and name a host")
	case address.User != nil || address.RawQuery != "" || address.Fragment != "":
		return nil, errors.New("the server's address may have no login, query or fragment")
	case token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }):
		return nil, errors.New("the token must be one word of plain ASCII")
	}
	// A redirect could carry the token elsewhere.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		Patience: 2 * time.Minute,
		Pause:    500 * time.Millisecond,
		server:   address,
		token:    token,
		http:     &http.Client{CheckRedirect: stay},
	}, nil
}

// IsExposed reports whether the token would cross a network unencrypted.
func (c *Client) IsExposed() bool {
	address, _ := netip.ParseAddr(c.server.Hostname())
	return c.server.Scheme == "http" && !address.IsLoopback() && !strings.EqualFold(c.server.Hostname(), "localhost")
}

// Refusal is a server's answer other than the one that was asked for.
type Refusal struct {
	Status  int
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// IsUsersFault reports whether an error lies with the request, and not with the server or the network.
func IsUsersFault(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Status < http.StatusInternalServerError
}

// call posts a form, or makes a GET request if that is nil, and reads the reply.
func (c *Client) call(ctx context.Context, address *url.URL, form *Form, reply any) error {
	method := http.MethodGet
	var body io.Reader
	if form != nil {
		method = http.MethodPost
		body = bytes.NewReader(form.body)
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	request.Header.Set("Accept", "application/json")
	if form != nil {
		request.Header.Set("Content-Type", form.contentType)
		if len(form.body) > largeForm {
			request.Header.Set("Expect", "100-continue") // so that a refusal is not lost to a broken upload
		}
	}
	response, err := c.http.Do(request)
	if err != nil {
		return fmt.Errorf("%s did not answer: %w", c.server, cmp.Or(errors.Unwrap(err), err))
	}
	defer response.Body.Close()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	switch {
	case response.StatusCode >= http.StatusMultipleChoices:
		return c.refusal(response, data)
	case err != nil:
		return fmt.Errorf("%s broke off its answer: %w", c.server, err)
	case json.Unmarshal(data, reply) != nil:
		return c.notAJudgeError()
	}
	return nil
}

func (c *Client) notAJudgeError() error {
	return fmt.Errorf("%s did not answer as a web judge does; check the address", c.server)
}

func (c *Client) refusal(response *http.Response, data []byte) error {
	var reply struct{ Error string }
	_ = json.Unmarshal(data, &reply) // a proxy's page has no message
	message := cmp.Or(reply.Error, fmt.Sprintf("%s answered %s", c.server, response.Status))
	if bytes.Contains(data, []byte("to an HTTPS server")) {
		message += "; its address starts with https://"
	}
	if to := response.Header.Get("Location"); to != "" && response.StatusCode < http.StatusBadRequest {
		message = fmt.Sprintf("%s redirects to %s, where the token was not sent; "+
			"if that is the judge, use its address", c.server, to)
	}
	return &Refusal{response.StatusCode, text.Line(text.Clip(message, 1000))}
}
