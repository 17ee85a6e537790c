package routes

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mdpluck/mdpluck/internal/memo"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// fileFacts is all that this package reads from a Markdown file. It does not keep the
// file's text alive.
type fileFacts struct {
	frontMatter frontMatter
	labels      []string
	// links has the distinct paths of the file's links, sorted. Pictures are left out.
	links []string
	// isTitled is set if the file is MDX, or has front matter that a generator reads.
	isTitled bool
}

// frontMatter is what a page says about its own URL.
type frontMatter struct {
	// slug replaces the page's name, and permalink its whole route.
	slug, permalink string
}

type (
	allFacts        struct{}
	frontMatterFact struct{}
)

var (
	pageKey  = memo.Regexp(`(?m)^(?:layout|permalink|slug|weight|(?:sidebar|nav|eleventy)\w*) *[:=]`)
	titleKey = memo.Regexp(`(?m)^title *[:=]`)
)

// HasPageKeys reports whether front matter has a key that only a site generator reads.
func HasPageKeys(frontMatter string) bool { return pageKey().MatchString(frontMatter) }

// factsOf returns no facts for a file that cannot be read or parsed.
func factsOf(files *tree.Tree, name string) *fileFacts {
	file, _, err := files.BorrowUnguarded(name)
	if err != nil {
		return new(fileFacts)
	}
	facts, _ := memo.Fact(&file.Facts, allFacts{}, func() (*fileFacts, error) {
		front := scan.FindFrontMatter(file.Text).Of(file.Text)
		return &fileFacts{
			frontMatter: frontMatterIn(file),
			labels:      labelsIn(file),
			links:       linksIn(file),
			isTitled:    HasPageKeys(front) || titleKey().MatchString(front) || strings.HasSuffix(name, ".mdx"),
		}, nil
	})
	return facts
}

func linksIn(file *tree.File) (links []string) {
	x := new(scan.Index)
	// A file past the scanner's limits is reported when it is checked.
	_ = x.Lend(file.Text, scan.Dialect{Syntax: scan.GitHubSyntax}, func() error {
		for i := range x.Links {
			if name, _, _ := x.Address(&x.Links[i]); name != "" && !x.Links[i].Embed {
				links = append(links, strings.Clone(name))
			}
		}
		return nil
	})
	slices.Sort(links)
	return slices.Compact(links)
}

// frontMatterOf returns nothing for a file that cannot be read.
func (s *Site) frontMatterOf(name string) frontMatter {
	declared, _ := s.frontMatters.Get(name, func() (frontMatter, error) {
		file, err := s.files.BorrowStartUnguarded(name, scan.HasAllFrontMatter)
		if err != nil {
			return frontMatter{}, nil
		}
		return frontMatterIn(file), nil
	})
	return declared
}

func frontMatterIn(file *tree.File) frontMatter {
	found, _ := memo.Fact(&file.Facts, frontMatterFact{}, func() (found frontMatter, _ error) {
		front := scan.FindFrontMatter(file.Text)
		if front.Len() == 0 {
			return found, nil
		}
		values := front.Pick("slug", "permalink", "url", "path")
		text := func(key string) string {
			value := values.Get(key).String()
			if strings.ContainsAny(value, "{:") { // a template, or another site's address
				return ""
			}
			return strings.Clone(value)
		}
		absolute := func(key string) string {
			if !strings.HasPrefix(text(key), "/") {
				return ""
			}
			return text(key)
		}
		found.permalink = cmp.Or(text("permalink"), absolute("slug"), absolute("url"), absolute("path"))
		if found.permalink == "" {
			found.slug = text("slug")
		}
		return found, nil
	})
	return found
}
