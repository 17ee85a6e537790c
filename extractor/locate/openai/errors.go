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

// worthRepeating reports whether to send the request again. The response's headers override its status.
func (e *StatusError) worthRepeating() bool {
	if e.forbidsRetry || e.asksForLongWait() {
		return false
	}
	return e.asksForRetry || e.transient() && !e.Permanent()
}

// asksForLongWait reports whether a retry could succeed, but only after more than maxRetryAfter.
func (e *StatusError) asksForLongWait() bool {
	return (e.asksForRetry || e.transient()) && e.retryAfter > maxRetryAfter
}

// transient reports whether the status is of a kind that often passes by itself.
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
		StatusCode:  response.StatusCode,
		Type:        c.sanitize(cmp.Or(inner.Type, outer.Type)),
		Message:     c.sanitize(cmp.Or(inner.Message, outer.Message, plain, string(body))),
		retryAdvice: adviceIn(response.Header),
	}
	if inner.Code == spentQuota {
		e.Type = spentQuota
	}
	return e
}

// connectionError is a request that got no whole response. It has no Unwrap,
// since the text of its cause may hold credentials.
type connectionError struct {
	message     string
	cause       error
	unreachable bool // no connection was made
	untrusted   bool // the server's certificate was refused
}

func (c *Client) connectionError(err error) *connectionError {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	e := &connectionError{cause: err}
	reason := err.Error()
	if op, ok := errors.AsType[*net.OpError](err); ok {
		e.unreachable = op.Op == "dial"
		// The text of op names the local port, so the same failure would read differently each time.
		reason = fmt.Sprint(op.Err)
	}
	_, e.untrusted = errors.AsType[*tls.CertificateVerificationError](err)
	if errors.Is(err, context.DeadlineExceeded) {
		reason = "timed out"
	}
	e.message = c.sanitize(fmt.Sprintf("no response from %s: %s", c.endpoint.Host, reason))
	return e
}

func (e *connectionError) Error() string        { return e.message }
func (e *connectionError) Is(target error) bool { return errors.Is(e.cause, target) }
func (e *connectionError) Permanent() bool      { return e.unreachable || e.untrusted }

// serverDownError wraps a time-out, once so many have occurred that the server is assumed to be down.
type serverDownError struct{ error }

func (e serverDownError) Unwrap() error   { return e.error }
func (e serverDownError) Permanent() bool { return true }

// sanitize makes text from the server safe to put in an error: one short line,
// with no credentials and no control characters.
func (c *Client) sanitize(text string) string {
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
		basicAuth := base64.StdEncoding.EncodeToString([]byte(name + ":" + password))
		secrets = append(secrets, cmp.Or(password, name), basicAuth)
	}
	const minSecretLen = 8 // so that "?v=1" does not hide every 1
	isShort := func(value string) bool { return len(value) < minSecretLen }
	for _, values := range base.Query() {
		secrets = append(secrets, slices.DeleteFunc(values, isShort)...)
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
