// Package openai is a [locate.Model] for any server that speaks OpenAI's chat
// completions protocol, such as llama.cpp, Ollama, vLLM or a hosted service.
//
// It has no default address and reads no environment variable: text goes only
// where the caller says.
package openai

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/mdpluck/mdpluck/extractor/locate"
	"github.com/mdpluck/mdpluck/internal/option"
)

// Client calls one model on one server. Make it with [New]. Goroutines may
// share it. Neither its key nor the credentials in its URL appear in an error.
//
// A client sends calls as they come until the server is overloaded. After a time-out
// it sends one at a time. After a 429 or 503, it sends no more at once than were
// running then. Quick replies raise that limit again.
type Client struct {
	config
	endpoint *url.URL
	model    string
	secrets  *strings.Replacer
	gate     *gate
	// schemaRejected is set once the server has shown that it takes no response_format.
	schemaRejected atomic.Bool
}

var _ locate.Model = (*Client)(nil)

type config struct {
	key     string
	http    http.Client
	timeout time.Duration
}

// New returns a client for the named model. baseURL is the http or https address
// to which "/chat/completions" is added, such as "http://localhost:8080/v1".
// New sends nothing.
func New(baseURL, model string, options ...Option) (*Client, error) {
	if baseURL == "" {
		return nil, errors.New("no base URL is given, and there is no default")
	}
	// The URL may hold credentials, so neither it nor the parser's error is quoted.
	base, err := url.Parse(baseURL)
	if err != nil || base.Scheme != "http" && base.Scheme != "https" || base.Hostname() == "" {
		return nil, errors.New("the base URL is not an http or https address such as http://localhost:8080/v1")
	}
	if strings.TrimSpace(model) == "" {
		return nil, errors.New("no model is named")
	}
	c := config{timeout: 10 * time.Minute, http: http.Client{Transport: directTransport()}}
	if err := option.Apply(&c, options, Option.unwrap); err != nil {
		return nil, err
	}
	c.http.CheckRedirect = stayOnServer
	return &Client{
		config:   c,
		endpoint: base.JoinPath("chat", "completions"),
		model:    model,
		secrets:  newRedactor(c.key, base),
		gate:     newGate(c.timeout),
	}, nil
}

// String names the model and the host, so that printing a client shows no key.
func (c *Client) String() string {
	if c.endpoint == nil {
		return "no model"
	}
	return c.model + " at " + c.endpoint.Host
}

// directTransport returns a transport that, unlike http.DefaultTransport, takes no proxy from the environment.
func directTransport() http.RoundTripper {
	dialer := &net.Dialer{Timeout: 15 * time.Second}
	return &http.Transport{
		DialContext:         dialer.DialContext,
		ForceAttemptHTTP2:   true,
		MaxIdleConnsPerHost: 8,
		IdleConnTimeout:     30 * time.Second,
	}
}

// stayOnServer follows only a redirect that repeats the POST at the same scheme,
// host and port. Any other becomes the response, and so a StatusError.
func stayOnServer(next *http.Request, via []*http.Request) error {
	const maxRedirects = 5
	first := via[0]
	sameServer := next.URL.Scheme == first.URL.Scheme && next.URL.Host == first.URL.Host
	if !sameServer || next.Method != first.Method || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// Option configures [New]. Giving one twice is an error.
type Option struct{ set option.Func[config] }

func (o Option) unwrap() option.Func[config] { return o.set }

// WithAPIKey sets the bearer token, without any white space around it. With an
// empty key, the default, none is sent.
func WithAPIKey(key string) Option {
	return Option{option.New("WithAPIKey", func(c *config) error {
		c.key = strings.TrimSpace(key)
		if strings.ContainsFunc(c.key, func(r rune) bool { return r < ' ' || r > '~' }) {
			return errors.New("the key has a character that is not printable ASCII")
		}
		return nil
	})}
}

// WithHTTPClient sends requests through a copy of client, as for a proxy or a
// private certificate authority. The copy's redirect policy is replaced by one
// that never leaves the server. The default client uses no proxy.
func WithHTTPClient(client *http.Client) Option {
	return Option{option.New("WithHTTPClient", func(c *config) error {
		if err := option.NotNil(client); err != nil {
			return err
		}
		c.http = *client
		return nil
	})}
}

// WithTimeout bounds each HTTP request, up to the last byte of its response.
// The default is ten minutes. Time in the server's queue counts, but not time for
// which the client holds a call back. A context bounds a call with all its retries.
func WithTimeout(timeout time.Duration) Option {
	return Option{option.New("WithTimeout", func(c *config) error {
		if timeout <= 0 {
			return fmt.Errorf("the timeout must be positive, not %v", timeout)
		}
		c.timeout = timeout
		return nil
	})}
}
