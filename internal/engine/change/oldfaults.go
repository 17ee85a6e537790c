package change

import (
	"context"
	"io/fs"
	"maps"
	"slices"

	"github.com/mdpluck/mdpluck/internal/engine/resolve"
	"github.com/mdpluck/mdpluck/internal/scan"
	"github.com/mdpluck/mdpluck/internal/tree"
)

// RaiseFallbacks makes an error of each link that was valid, and is now found only by a
// fallback. A severity that the user has set stands. The citations are those of Merge.
func (c *Comparison) RaiseFallbacks(ctx context.Context, citations []*resolve.Citation) {
	for _, citation := range citations {
		v := &citation.Verdict
		fallsBack := v.Status == resolve.Warning && (v.Landing.Fallback || v.Code == resolve.BrokenOnSite)
		if !fallsBack || c.now.Severity().Of(citation.From.At, v.Code) != "" {
			continue
		}
		if was, _ := c.before(ctx, citation.From, &citation.Link); was.Verdict.Resolved && !failsOnSite(&was) {
			v.Status = resolve.Error
		}
	}
}

func failsOnSite(c *resolve.Citation) bool { return c.Verdict.Code == resolve.BrokenOnSite }

// DropOldFaults takes out of an outcome the faults that the earlier state had too, and counts them.
func (c *Comparison) DropOldFaults(ctx context.Context, checked *resolve.Outcome) (int, error) {
	isOld, err := c.oldFaults(ctx, checked.Citations)
	if err != nil {
		return 0, err
	}
	count := len(checked.Citations) + len(checked.AboutFiles)
	checked.Citations = slices.DeleteFunc(checked.Citations, func(at *resolve.Citation) bool { return isOld[at] })
	checked.AboutFiles = slices.DeleteFunc(checked.AboutFiles, func(f resolve.Finding) bool { return c.had(ctx, f) })
	return count - len(checked.Citations) - len(checked.AboutFiles), ctx.Err()
}

// oldFaults tells which citations have a fault of the earlier state. Each earlier fault
// excuses one link at most, so a further copy of it is new.
func (c *Comparison) oldFaults(ctx context.Context, citations []*resolve.Citation) (map[*resolve.Citation]bool, error) {
	suspects := slices.DeleteFunc(slices.Clone(citations), func(citation *resolve.Citation) bool {
		return !isFault(citation) || c.wasValid(ctx, citation)
	})
	if len(suspects) == 0 {
		return nil, nil
	}
	files := c.filesThen(ctx, suspects, citations)
	earlier, err := c.faultsThen(ctx, files)
	if err != nil {
		return nil, err
	}
	present := describeFaults(ctx, suspects, func(name string) string { return name })
	if !matchFaults(present, earlier, withinFile) {
		// Only now is it worth reading the rest of the earlier state.
		others, err := c.faultsThen(ctx, c.editedFiles(ctx, files))
		if err != nil {
			return nil, err
		}
		matchFaults(present, c.departed(ctx, append(earlier, others...)), acrossFiles)
	}
	isOld := map[*resolve.Citation]bool{}
	for _, f := range present {
		isOld[f.Citation] = f.matched
	}
	return isOld, nil
}

// isFault reports whether a citation has a finding that the earlier state could have had too.
func isFault(c *resolve.Citation) bool {
	code := c.Verdict.Code
	return code != "" && code != resolve.TargetChanged && code != resolve.TargetMoved
}

func (c *Comparison) wasValid(ctx context.Context, citation *resolve.Citation) bool {
	if citation.Link.Role != resolve.Ordinary {
		return false
	}
	was, _ := c.before(ctx, citation.From, &citation.Link)
	return was.Verdict.Status == resolve.Valid
}

// filesThen returns the earlier paths of the files that have faults, and of those that decide
// how they are read: the pages that include them, and the files that import others.
func (c *Comparison) filesThen(ctx context.Context, faults, all []*resolve.Citation) map[string]bool {
	docs := map[*resolve.Document]bool{}
	for _, citation := range faults {
		docs[citation.From] = true
		docs[citation.From.Page()] = true
	}
	for _, citation := range all {
		if citation.Link.Kind == scan.ImportLink {
			docs[citation.From] = true
		}
	}
	files := map[string]bool{}
	for doc := range docs {
		if name, existed := c.fileThen(ctx, doc.At); existed {
			files[name] = true
		}
	}
	return files
}

// editedFiles returns the earlier Markdown files that are gone or have other text now, less some.
func (c *Comparison) editedFiles(ctx context.Context, less map[string]bool) map[string]bool {
	// A sweep of the root fails only at the end of ctx, which the caller sees.
	swept, _ := c.then.Tree().Sweep(ctx, tree.Selection{
		Hidden: true, NoIgnore: true, Wanted: tree.Entry.IsMarkdown,
	})
	files := map[string]bool{}
	for _, file := range swept {
		if file.Err != nil || less[file.Path] || c.now.IsIgnored(file.Path, false) {
			continue
		}
		if _, err := c.then.Tree().ReadUnguarded(file.Real); err == nil && !c.hasSameText(file.Real, file.Real) {
			files[file.Path] = true
		}
	}
	return files
}

// checkThen checks some files of the earlier state. Their text reaches no output.
func (c *Comparison) checkThen(ctx context.Context, files []string) (*resolve.Collection, error) {
	if len(files) == 0 { // A sweep would take that for the root.
		return new(resolve.Collection), nil
	}
	selection := tree.Selection{Paths: files, Wanted: tree.Entry.IsMarkdown}
	swept, err := c.then.Tree().Sweep(ctx, selection)
	if err != nil {
		return nil, err
	}
	options := resolve.ReadOptions{AllowSecrets: true}
	collection, err := c.then.Collect(ctx, swept, options, resolve.Followable|resolve.NearMisses)
	if err != nil {
		return nil, err
	}
	return collection, c.then.CollectEntries(ctx, collection, selection)
}

// faultsThen returns the faults at the links of some earlier files.
func (c *Comparison) faultsThen(ctx context.Context, files map[string]bool) ([]*fault, error) {
	collection, err := c.checkThen(ctx, slices.Sorted(maps.Keys(files)))
	if err != nil {
		return nil, err
	}
	var faulty []*resolve.Citation
	for _, citation := range c.then.Merge(collection) {
		if v := &citation.Verdict; v.Suspicion.Code != "" { // It was broken, though we could not be sure.
			v.Judgement = v.Suspicion
		}
		if isFault(citation) {
			faulty = append(faulty, citation)
		}
	}
	return describeFaults(ctx, faulty, func(name string) string { return c.pathNow(ctx, name) }), nil
}

// departed returns those of some earlier faults whose link has left its file, and so may
// stand in another now.
func (c *Comparison) departed(ctx context.Context, earlier []*fault) []*fault {
	type link struct{ file, label, destination string }
	lost := map[link]int{} // how many such links a file had, less those that it has
	counted := map[string]bool{"": true}
	for _, f := range earlier {
		lost[link{f.file, f.Link.Label, f.Link.Written}]++
		if counted[f.file] {
			continue
		}
		counted[f.file] = true
		for _, kept := range c.linksNow(ctx, f.file) {
			lost[link{f.file, kept.Label, kept.Written}]--
		}
	}
	return slices.DeleteFunc(earlier, func(f *fault) bool {
		if f.matched {
			return true
		}
		key := link{f.file, f.Link.Label, f.Link.Written}
		lost[key]--
		return lost[key] < 0
	})
}

// linksNow returns the links of a present file, or none if it cannot be read.
func (c *Comparison) linksNow(ctx context.Context, name string) []resolve.Link {
	doc, err := open(ctx, c.now, name)
	if err != nil || doc.Index == nil {
		return nil
	}
	links, _ := c.now.LinksIn(ctx, doc.All(), resolve.Followable|resolve.NearMisses) // The caller sees the end of ctx.
	return links
}

// had reports whether the earlier state had a finding that is about a whole file or a config.
func (c *Comparison) had(ctx context.Context, finding resolve.Finding) bool {
	if c.wasBrokenSymlink(finding.Path) {
		return finding.Code == resolve.Unreadable || finding.Code == resolve.OutsideRoot
	}
	name, existed := c.fileThen(ctx, finding.Path)
	entry, _ := c.then.Tree().Stat(name)
	earlier := c.then.SiteFaults(entry)
	if existed && finding.Code != resolve.SiteConfig {
		_, earlier, _ = c.then.ReadAll(ctx, []tree.Swept{{Entry: entry}}, resolve.ReadOptions{})
	}
	isSame := func(f resolve.Finding) bool { return f.Path == name && f.Code == finding.Code }
	return slices.ContainsFunc(earlier, isSame)
}

func (c *Comparison) wasBrokenSymlink(name string) bool {
	info, err := c.past.Lstat(name)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return false
	}
	_, err = c.then.Tree().Stat(name)
	return err != nil
}
