package report

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/mdpluck/mdpluck/examples/mdpluck/internal/wording"
	"github.com/mdpluck/mdpluck/validator"
)

const howToDeclare = `If one of the --flavor generators builds a site whose routes are guessed, say so in .mdpluck.yaml:
  sites: [{flavor: NAME, dir: FOLDER, content: PAGES, base: /}]
With --flavor github nothing is guessed.`

// Explanation prints how a tree was read: each site, and then each unchecked link with its reason.
func (p Printer) Explanation(report *validator.Report) {
	anyGuessed := false
	for _, site := range report.Sites {
		fmt.Fprintln(p.Out, wording.Printable(p.describe(site)))
		anyGuessed = anyGuessed || !site.Known
	}
	if len(report.Sites) == 0 {
		fmt.Fprintln(p.Out, "No site has these files as pages.")
	}
	for _, link := range report.Unchecked {
		place := fmt.Sprintf("%s:%d:%d", p.Workspace.Display(link.SourceFile), link.Line, link.Column+1)
		line := fmt.Sprintf("%s: unchecked: %s: %s", place, link.Destination, link.Reason)
		fmt.Fprintln(p.Out, wording.Printable(line))
	}
	if anyGuessed {
		fmt.Fprintln(p.Out, howToDeclare)
	}
}

// describe returns a line such as "site in docs: mkdocs, found by docs/mkdocs.yml; 4 pages; its rules are known".
func (p Printer) describe(site validator.FoundSite) string {
	found := "found by its links"
	switch {
	case site.Marker != "":
		found = "found by " + p.Workspace.Display(site.Marker)
	case site.Generator != "":
		found = "declared"
	}
	rules := "its routes are guessed"
	if site.Known {
		rules = "its rules are known"
	}
	if len(site.NotUnderstood) > 0 {
		rules += ", but these settings are not understood: " + strings.Join(site.NotUnderstood, ", ")
	}
	generator := cmp.Or(site.Generator, "unknown generator")
	pages := wording.Count(site.Pages, "page")
	return fmt.Sprintf("site in %s: %s, %s; %s; %s", p.Workspace.Display(site.Dir), generator, found, pages, rules)
}
