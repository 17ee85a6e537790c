package jekyll

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/mdpluck/mdpluck/internal/data"
	"github.com/mdpluck/mdpluck/internal/engine/site"
	"github.com/mdpluck/mdpluck/internal/memo"
)

// styles has the permalinks of posts that a config can give by name.
var styles = map[string]string{
	"":         "/:categories/:year/:month/:day/:title:output_ext",
	"date":     "/:categories/:year/:month/:day/:title:output_ext",
	"pretty":   "/:categories/:year/:month/:day/:title/",
	"ordinal":  "/:categories/:year/:y_day/:title:output_ext",
	"weekdate": "/:categories/:year/W:week/:short_day/:title:output_ext",
	"none":     "/:categories/:title:output_ext",
}

// dateLayouts has the placeholders that are parts of a date.
var dateLayouts = map[string]string{
	"year": "2006", "short_year": "06", "month": "01", "i_month": "1", "short_month": "Jan", "long_month": "January",
	"day": "02", "i_day": "2", "y_day": "002", "short_day": "Mon", "long_day": "Monday",
	"hour": "15", "minute": "04", "second": "05",
}

var (
	placeholder = memo.Regexp(`:[a-z_]*[a-z]`)
	datedName   = memo.Regexp(`^(\d{2,4}-\d\d?-\d\d?)-(.*)$`)
	// These match what a slug has "-" for. A title keeps more than any other.
	notInSlug  = memo.Regexp(`[^\pM\pL\p{Nd}]+`)
	notInTitle = memo.Regexp(`[^\pM\pL\p{Nd}._~!$&'()+,;=@]+`)
	// timestamp matches a year, month and day, then any hour, minute and second, and any offset's hours and minutes.
	timestamp = memo.Regexp(`^(\d{4})[-/](\d\d?)[-/](\d\d?)` +
		`(?:[T ]+(\d\d?):(\d\d)(?::(\d\d))?[.\d]* *([+-]\d\d?)?:?(\d\d)?)?`)
)

// sitePermalink returns the config's permalink, with the name of a style spelled out.
func (r *rules) sitePermalink() string {
	permalink := r.config.Get("permalink").String()
	return cmp.Or(styles[permalink], permalink)
}

// ending returns what follows the name in the usual URL of a page.
func (r *rules) ending() string {
	if strings.HasSuffix(r.sitePermalink(), "/") {
		return "/"
	}
	return ":output_ext"
}

func (r *rules) outputExtension(name string) string {
	switch extension := path.Ext(name); {
	case r.isMarkdown(name):
		return ".html"
	case extension == ".scss" || extension == ".sass":
		return ".css"
	case extension == ".coffee":
		return ".js"
	default:
		return extension
	}
}

// pageURL returns the URL of a rendered file that is in no collection.
func (r *rules) pageURL(f siteFile) string {
	stem, extension := site.TrimExt(path.Base(f.path)), r.outputExtension(f.name)
	usual := "/:path/:basename" + r.ending()
	switch {
	case !slices.Contains([]string{".html", ".htm", ".xhtml"}, extension):
		usual = "/:path/:basename:output_ext"
	case stem == "index" || r.isFolderPage(f):
		usual = "/:path/"
	}
	values := map[string]string{"path": path.Dir(f.path), "basename": stem, "output_ext": extension}
	return expand(cmp.Or(r.setting(f, "permalink").String(), usual), values, extension)
}

// collectionPermalink returns the permalink of a collection's documents.
func (r *rules) collectionPermalink(collection string) string {
	own := r.config.Get("collections", collection, "permalink").String()
	if collection == "posts" {
		return cmp.Or(styles[cmp.Or(own, "-")], own, r.sitePermalink())
	}
	return cmp.Or(own, "/:collection/:path"+r.ending())
}

// documentURL returns the URL that a rendered document has if it is of a date.
func (r *rules) documentURL(f siteFile, date time.Time) string {
	title := r.slugOf(f)
	categories := r.categoriesOf(f)
	slugs := make([]string, len(categories))
	for i, category := range categories {
		slugs[i] = slugify(category)
	}
	weekYear, week := date.ISOWeek()
	values := map[string]string{
		"collection":           f.collection,
		"path":                 site.TrimExt(f.below),
		"name":                 slugify(site.TrimExt(path.Base(f.below))),
		"title":                strings.Trim(notInTitle().ReplaceAllString(title, "-"), "-"),
		"slug":                 slugify(title),
		"categories":           strings.Join(categories, "/"),
		"slugified_categories": strings.Join(slugs, "/"),
		"output_ext":           r.outputExtension(f.name),
		"w_year":               strconv.Itoa(weekYear),
		"week":                 fmt.Sprintf("%02d", week),
		"w_day":                strconv.Itoa(cmp.Or(int(date.Weekday()), 7)),
	}
	for name, layout := range dateLayouts {
		values[name] = date.Format(layout)
	}
	permalink := cmp.Or(r.setting(f, "permalink").String(), r.collectionPermalink(f.collection))
	return expand(permalink, values, values["output_ext"])
}

// copyURL returns the URL of a file that is copied from a collection.
func (r *rules) copyURL(f siteFile) string {
	values := map[string]string{
		"collection": f.collection, "path": site.TrimExt(f.below), "name": site.TrimExt(path.Base(f.below)),
		"title": "", "output_ext": "",
	}
	return strings.TrimSuffix(expand(r.collectionPermalink(f.collection), values, ""), "/") + path.Ext(f.below)
}

// expand fills in a permalink. It returns the URL of the file that is written, which is a
// folder's, or else ends in the extension.
func expand(permalink string, values map[string]string, extension string) string {
	url := placeholder().ReplaceAllStringFunc(permalink, func(match string) string {
		if value, ok := values[match[1:]]; ok {
			return value
		}
		return match
	})
	if strings.HasSuffix(url, "/") {
		return site.Folder(url)
	}
	return strings.TrimSuffix(path.Join("/", url), extension) + extension
}

func slugify(text string) string {
	return strings.ToLower(strings.Trim(notInSlug().ReplaceAllString(text, "-"), "-"))
}

// cutDate splits the name of a document's file into its date, if it has one, and the rest.
func cutDate(f siteFile) (date, title string) {
	stem := site.TrimExt(path.Base(f.below))
	if match := datedName().FindStringSubmatch(stem); match != nil {
		return match[1], match[2]
	}
	return "", stem
}

func (r *rules) slugOf(f siteFile) string {
	_, title := cutDate(f)
	return cmp.Or(r.setting(f, "slug").String(), strings.TrimRight(title, "."))
}

// categoriesOf returns a document's categories in lower case, each once.
func (r *rules) categoriesOf(f siteFile) (categories []string) {
	listed := r.setting(f, "categories").Strings()
	if words := r.setting(f, "categories"); words.Is(data.Scalar) {
		listed = strings.Fields(words.Text)
	}
	for _, name := range slices.Concat(strings.Split(f.above, "/"), listed, r.setting(f, "category").Strings()) {
		if name = strings.ToLower(name); name != "" && !slices.Contains(categories, name) {
			categories = append(categories, name)
		}
	}
	return categories
}

// datesOf returns a document's date in the site's time zone, and then the others that it may
// have if that zone is not certain. The first is the zero time if the document has no date.
func (r *rules) datesOf(f siteFile) []time.Time {
	named, _ := cutDate(f)
	match := timestamp().FindStringSubmatch(r.setting(f, "date").String())
	if match == nil {
		match = timestamp().FindStringSubmatch(named)
	}
	if match == nil {
		return []time.Time{{}}
	}
	var n [9]int
	for i, digits := range match {
		n[i], _ = strconv.Atoi(digits) // A part that is left out is 0.
	}
	if strings.HasPrefix(match[7], "-") {
		n[8] = -n[8]
	}
	written := time.Date(n[1], time.Month(n[2]), n[3], n[4], n[5], n[6], 0, time.FixedZone("", (n[7]*60+n[8])*60))
	switch zone := r.zone(); {
	case match[4] == "":
		return []time.Time{written}
	case zone == nil:
		return []time.Time{written.UTC(), written}
	case match[7] == "": // Such a time is in UTC, or in the site's zone if it is quoted or has no seconds.
		return []time.Time{written, written.In(zone)}
	default:
		return []time.Time{written.In(zone)}
	}
}

// loadZone returns nil for a zone that is not set, or that this computer does not know.
func loadZone(name string) *time.Location {
	zone, err := time.LoadLocation(name)
	if name == "" || err != nil {
		return nil
	}
	return zone
}
