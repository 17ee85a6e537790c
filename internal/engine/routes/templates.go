package routes

import (
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/source"
)

// variable matches a name that a script replaces, such as @VERSION@, <VERSION> or ${VERSION}.
var variable = memo.Regexp(`@[A-Z_]{3,}@|<[A-Z_]{3,}>|\$\{[A-Z_]{3,}\}`)

// HasVariable reports whether a destination holds something for a template or a script to replace.
func HasVariable(written string) bool {
	isTemplate := strings.Contains(written, "{{") || strings.Contains(written, "{%")
	return isTemplate || strings.ContainsAny(written, "@<$") && variable().MatchString(written)
}

// sampleTag matches the tags of Liquid, Jinja and Nunjucks that open and close a sample of
// code or the value of a variable. The group is "end" for a closing one.
var sampleTag = memo.Regexp(`\{%-?\s*(end)?(?:highlight|codeblock|capture|comment|set)\b[^=%]*%\}`)

type samplesFact struct{}

// InSample reports whether an offset lies in a template's block whose text a build does not
// show as Markdown.
func InSample(page *scan.Index, offset int) bool {
	samples, _ := memo.Fact(&page.Facts, samplesFact{}, func() (samples []source.Span, _ error) {
		start := scan.None
		for _, tag := range sampleTag().FindAllStringSubmatchIndex(page.Text, -1) {
			if opens := tag[2] < 0; opens {
				start = tag[0]
			} else if start != scan.None {
				samples = append(samples, source.Span{Start: start, End: tag[1]})
				start = scan.None
			}
		}
		return samples, nil
	})
	_, after := source.StartingIn(samples, source.Span{End: offset + 1})
	return after > 0 && offset < samples[after-1].End
}
