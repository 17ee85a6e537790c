package validator_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/mdpluck/mdpluck/internal/fixture"
	"github.com/mdpluck/mdpluck/validator"
)

func addressesIn(t *testing.T, text string) []validator.ExternalLink {
	t.Helper()
	found, err := newValidator(t, fixture.Files{"a.md": text}.FS()).Snapshot().ExternalLinks(t.Context())
	fixture.NoError(t, err)
	return found.Links
}

func TestExternalAddresses(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"[a](http://a.test/x) ![b](http://b.test 't') [c](c.md)", "http://a.test/x http://b.test"},
		{"<https://a.test/?x=1> <mailto:me@a.test>", "https://a.test/?x=1 mailto:me@a.test"},
		{`[a](<http://a.test/b c>) [b](http://a.test/\(?x&amp;y)`, "http://a.test/b%20c http://a.test/(?x&y"},
		{"[a][r] [b][r]\n\n[r]: http://a.test\n[u]: http://b.test", "http://a.test http://b.test"},
		{`<img src="//a.test/i.png"> <a href="http://b.test">b</a>`, "https://a.test/i.png http://b.test"},
		{"<p>\nSee http://a.test.\n</p>", "http://a.test"},
		{"http://a.test/x, (http://b.test/y_(z)).", "http://a.test/x http://b.test/y_(z)"},
		{"**http://c.test**", "http://c.test"},
		{"看 http://a.test/é。好", "http://a.test/é"},
		{"www.a.test, not awww.b.test, www. or http://", "http://www.a.test"},
		{"http://a.test/?u=http://b.test#top", "http://a.test/?u=http://b.test#top"},
		{"|a|b|\n|-|-|\n|http://a.test|x|\n# http://b.test", "http://a.test http://b.test"},
		{"[http://text.test](http://a.test) [http://text.test](a)", "http://a.test"},
		{`<a href="a.md">http://text.test</a>`, ""},
		{"[![i](http://i.test)](http://a.test)", "http://i.test http://a.test"},
		{"`http://a.test` <code>http://a.test</code>\n\n    http://a.test\n\n```\nhttp://a.test\n```", ""},
		{"---\nurl: http://a.test\n---\n<!-- http://a.test -->", ""},
		{"![a](data:image/png;base64,AA) [b](http://a.test/{{v}})", ""},
	} {
		urls := fixture.Map(addressesIn(t, test.text), func(a validator.ExternalLink) string { return a.URL })
		fixture.Equal(t, test.text, strings.Join(urls, " "), test.want)
	}
}

func TestAnAddressStandsWhereItIsWritten(t *testing.T) {
	const text = "é http://a.test [b][r]\r\n\r\n[r]: http://b.test"
	fixture.Equal(t, "addresses", addressesIn(t, text), []validator.ExternalLink{
		{SourceFile: "a.md", Line: 1, Column: 2, URL: "http://a.test"},
		{SourceFile: "a.md", Line: 3, Column: 5, URL: "http://b.test"},
	})
}

func TestAnyTextHasSoundAddresses(t *testing.T) {
	pieces := slices.Concat(fixture.CommonMark, fixture.Extensions, []string{"http://a", " www.b", "](http://c)", ":"})
	fixture.Check(t, func(r *rapid.T) {
		text := fixture.Soup(pieces...).Draw(r, "text")
		found, err := newValidator(r, fixture.Files{"a.md": text}.FS()).Snapshot().ExternalLinks(t.Context())
		fixture.NoError(r, err)
		fixture.Equal(r, "findings", found.Findings, nil)
		for _, a := range found.Links {
			if !strings.Contains(a.URL, ":") || strings.ContainsAny(a.URL, " \n") {
				r.Errorf("%q is no URL", a.URL)
			}
		}
	})
}
