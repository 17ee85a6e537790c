package openai

import (
	"cmp"
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

// StatusError is an error that the server reported.
type StatusError struct {
	// StatusCode is the HTTP status.
	StatusCode int
	// Type is the server's name for the kind of error, such as
	// "insufficient_quota". It may be empty.
	Type string
	// Message is the server's own, on one line, shortened if it is long, and
	// with credentials replaced by "[redacted]". It may be empty.
	Message string

	retryAdvice
}

const spentQuota = "insufficient_quota"

func (e *StatusError) Error() string {
	text := strings.TrimSpace(fmt.Sprintf("the server answered %d %s", e.StatusCode, http.StatusText(e.StatusCode)))
	if e.StatusCode/100 == 3 {
		text += " (a redirect that is not followed: check the base URL)"
	}
	if e.asksForLongWait() {
		text += fmt.Sprintf(" (try again in %v)", e.retryAfter.Round(time.Second))
	}
	if e.Message != "" {
		text += ": " + e.Message
	}
	return text
}

// Permanent reports whether any other prompt would fail in the same way for now:
// the key, the address or the model's name is wrong, the quota is spent, or the
// server asks for a wait of more than a minute.
func (e *StatusError) Permanent() bool {
	switch e.StatusCode {
	case http.StatusUnauthorized, http.StatusPaymentRequired, http.StatusForbidden,
		http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusProxyAuthRequired:
		return true
	}
	return e.StatusCode/100 == 3 || e.Type == spentQuota || e.asksForLongWait()
}

// worthRepeating lets the server's own word override what its status implies.
func (e *StatusError) worthRepeating() bool {
	if e.forbidsRetry || e.asksForLongWait() {
		return false
	}
	return e.asksForRetry || e.transient() && !e.Permanent()
}

func (e *StatusError) asksForLongWait() bool {
	return (e.asksForRetry || e.transient()) && e.retryAfter > maxRetryAfter
}

func (e *StatusError) transient() bool {
	switch e.StatusCode {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return e.StatusCode/100 == 5
}

func hasStatus(err error, codes ...int) bool {
	status, ok := errors.AsType[*StatusError](err)
	return ok && slices.Contains(codes, status.StatusCode)
}

// statusError reads the forms {"error": {"message"}}, {"error": "..."} and
// {"message"}. Any other body is itself the message.
func (c *Client) statusError(response *http.Response, body []byte) *StatusError {
	var outer, inner struct {
		Error               json.RawMessage
		Message, Type, Code string
	}
	var plain string
	// A field that has another type is left empty, and the rest are still read.
	_ = json.Unmarshal(body, &outer)
	_ = json.Unmarshal(outer.Error, &inner)
	_ = json.Unmarshal(outer.Error, &plain)
	e := &StatusError{
		StatusCode: response.StatusCode,
		Type:       c.quotable(cmp.Or(inner.Type, outer.Type)),
		Message:    c.quotable(cmp.Or(inner.Message, outer.Message, plain, string(body))),
	}
	if inner.Code == spentQuota {
		e.Type = spentQuota
	}
	e.retryAdvice = adviceIn(response.Header)
	return e
}

// connectionError is a request that got no whole response. It has no Unwrap,
// since the text of its cause may hold credentials.
type connectionError struct {
	message                string
	cause                  error
	unreachable, untrusted bool
}

func (c *Client) connectionError(err error) *connectionError {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	e, reason := &connectionError{cause: err}, err.Error()
	if op, ok := errors.AsType[*net.OpError](err); ok {
		// Its own text has the local port, which would make like failures differ.
		e.unreachable, reason = op.Op == "dial", fmt.Sprint(op.Err)
	}
	_, e.untrusted = errors.AsType[*tls.CertificateVerificationError](err)
	if errors.Is(err, context.DeadlineExceeded) {
		reason = "timed out"
	}
	e.message = c.quotable(fmt.Sprintf("no response from %s: %s", c.endpoint.Host, reason))
	return e
}

func (e *connectionError) Error() string        { return e.message }
func (e *connectionError) Is(target error) bool { return errors.Is(e.cause, target) }
func (e *connectionError) Permanent() bool      { return e.unreachable || e.untrusted }

// silenceError is a time-out on a server that has stopped answering altogether.
type silenceError struct{ error }

func (e silenceError) Unwrap() error   { return e.error }
func (e silenceError) Permanent() bool { return true }

// quotable makes text from outside fit for an error: no credentials, no control
// characters, and one short line.
func (c *Client) quotable(text string) string {
	const maxLength = 500
	text = strings.Join(strings.FieldsFunc(c.secrets.Replace(text), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r)
	}), " ")
	if len(text) > maxLength {
		text = text[:maxLength] + "..."
	}
	return strings.ToValidUTF8(text, "")
}

// newRedactor hides the key and what may be credentials in the URL, in each
// spelling that a server is likely to echo.
func newRedactor(key string, base *url.URL) *strings.Replacer {
	secrets := []string{key}
	if base.User != nil {
		name := base.User.Username()
		password, _ := base.User.Password()
		secrets = append(secrets, cmp.Or(password, name), base64.StdEncoding.EncodeToString([]byte(name+":"+password)))
	}
	const shortestToken = 8 // so that "?v=1" does not hide every 1
	for _, values := range base.Query() {
		secrets = append(secrets, slices.DeleteFunc(values, func(value string) bool { return len(value) < shortestToken })...)
	}
	var spellings, pairs []string
	for _, secret := range secrets {
		if secret != "" {
			quoted, _ := json.Marshal(secret) // A string always encodes.
			spellings = append(spellings, secret, string(quoted[1:len(quoted)-1]),
				strings.ReplaceAll(secret, "/", `\/`), url.QueryEscape(secret), url.PathEscape(secret))
		}
	}
	// The longest goes first, in case one starts with another.
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	for _, spelling := range spellings {
		pairs = append(pairs, spelling, "[redacted]")
	}
	return strings.NewReplacer(pairs...)
}
